"""The stock scenario with all its news text, but with no way to end."""

from conflict_tui.conflict2026.scenarios.loading import load_scenario


def write_endless_scenario(folder):
    """Every path also needs China at 0, and an offer of a ceasefire does nothing."""
    lines = ["format = 2", 'base = "conflict-2026"', "actions.offer_ceasefire.on_success = []"]
    for key, path in load_scenario().paths.items():
        wanted = [(each.kind, each.what, each.goal) for each in path.conditions]
        conditions = ", ".join(
            f'{{ kind = "{kind}", what = "{what}", goal = {goal} }}'
            for kind, what, goal in (*wanted, ("strength", "china", 0))
        )
        lines.append(f"paths.{key}.conditions = [{conditions}]")
    (folder / "scenario.toml").write_text("\n".join(lines))
    return folder
