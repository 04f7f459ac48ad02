from textual.app import App
from textual.color import Color
from textual.containers import Container
from textual.widgets import Label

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


class Page(App):
    CSS = """
        .marked Label { width: 7; }
        Label:focus { width: 8; }
        #outer:focus-within { width: 9; }
    """

    def __init__(self, marked):
        super().__init__()
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())
        self.label = Label()
        self.outer = Container(self.label, id="outer", classes="marked" * marked)

    def compose(self):
        yield self.outer


async def test_rules_that_were_matched_before_follow_ancestors_and_the_focus():
    for marked in (True, False, True):
        async with (app := Page(marked)).run_test() as pilot:
            assert (str(app.label.styles.width) == "7") == marked
            app.outer.remove_class("marked")
            app.label.can_focus = True
            app.label.focus()
            await pilot.pause()
            assert (str(app.label.styles.width), str(app.outer.styles.width)) == ("8", "9")
