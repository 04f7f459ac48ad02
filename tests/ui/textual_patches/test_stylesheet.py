from textual.color import Color

from conflict_tui.ui.textual_patches.stylesheet import SharedStylesheet


def rule_with(ink):
    sheet = SharedStylesheet(variables={"ink": "green"})
    sheet.set_variables({"ink": ink})
    sheet.add_source("Label { color: $ink; }", ("test", ""))
    (rule,) = sheet.rules
    return rule


def test_apps_share_what_is_parsed_but_only_within_one_theme():
    assert rule_with("red") is rule_with("red")
    assert [rule_with(ink).styles.color for ink in ("red", "blue")] == [
        Color(255, 0, 0),
        Color(0, 0, 255),
    ]
