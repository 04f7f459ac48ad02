"""The rules in brief, as the help shows them."""

from conflict_tui.classic.rules.game import LAST_ROUND, QUIET_ROUNDS
from conflict_tui.classic.rules.state import Scene, Setup

GOAL = "Win by entering every enemy home. A die moves one piece exactly that far."
GARRISON_RULE = "House rule: a plane cannot enter a home while a land piece is in it."


def rules_text(setup: Setup) -> str:
    garrison = "" if setup.open_skies else f" {GARRISON_RULE}"
    company = (
        "Partners sit opposite each other, cannot harm each other, and win together."
        if setup.partnership
        else "While three or more are playing, alliances can be offered and broken at any time. "
        "They bind nobody, but the computer remembers a betrayal."
    )
    paragraphs = (
        "Winning. Put every opponent out, by ending a move in their home or by taking their last "
        f"piece. All that they had becomes yours, and waits in your home.{garrison}",
        "Moving. Each die moves a different piece by exactly that many squares, in any of eight "
        "directions, turning as you like but crossing no square twice. Land pieces keep to land, "
        "ships to water, and both use bridges; other pieces block them. The plane flies over "
        "everything but homes. No piece goes back into its home. A last piece may move the total.",
        "Taking. End a move on the enemy. A land piece takes land pieces and planes, a ship takes "
        "ships, and a plane takes anything.",
        "Mines. Ships cannot cross them. A die may send any ship at sea onto one, an enemy's too, "
        "and it is gone for good. If a plane is taken on one of the two mines nearest its own "
        "home, both players' ships at sea go to their reserves.",
        "Dice. After a double you throw again, but a third double takes the whole turn back. A "
        "total of 6, or a double 6, brings a piece home from your reserve, if your home is not "
        "empty.",
        company,
        f"Stalemate. After {QUIET_ROUNDS} rounds without a capture, or at round {LAST_ROUND}, "
        "whoever has taken most homes wins, and then whoever has most pieces. Taking an opponent's "
        "last piece counts as taking their home.",
    )
    return "\n\n".join(paragraphs)


def rounds_to_stalemate(scene: Scene) -> int:
    """This round included."""
    return min(QUIET_ROUNDS - scene.quiet_rounds, LAST_ROUND - scene.round) + 1


def standings(scene: Scene) -> list[str]:
    return [
        f"{army.seat.title()} is out."
        if army.out
        else f"{army.seat.title()}: homes taken {army.homes_taken}, pieces {army.force.total}."
        for army in scene.armies
    ]


GLOSSARY = {
    **dict.fromkeys(
        ("▲", "land"), "A land piece. It keeps to land, and takes land pieces and planes."
    ),
    **dict.fromkeys(("✈", "plane"), "A plane. It flies over all but homes, and takes anything."),
    **dict.fromkeys(("◆", "ship"), "A ship. It keeps to water, and takes ships."),
    **dict.fromkeys(("✹", "mine"), "A mine. A die can send any ship onto one, which sinks it."),
    **dict.fromkeys(("⌂", "home"), f"A home, with a count of the pieces in it. {GOAL}"),
    "═": "A bridge, for land pieces and ships.",
    "~": "Water.",
    "▒": "Closed: nothing crosses it.",
    "×": "Ending the move here captures a piece.",
    "!": "The die shown gets the piece here, where one enemy die could take it.",
    "•": "The way of a recent move.",
    "◂": "This side is to move.",
    "in play": "A side's pieces on the board and at home.",
    "reserve": "Pieces that wait for a total of 6, or a double 6, to bring them home.",
    "prisoners": "Pieces that this side has taken. Whoever puts it out gains them.",
    "double": "After a double you throw again, but a third takes the whole turn back.",
    "stalemate": "If nothing is taken for long enough, homes taken decide, and then pieces.",
}
