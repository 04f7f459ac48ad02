"""The games that the Challenges menu offers, on the screens and in plain mode."""

from attrs import frozen

from conflict_tui.conflict2026.career.challenges import Challenge, challenges
from conflict_tui.conflict2026.career.handicaps import handicap_lines
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, Career
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import capital
from conflict_tui.games import CONFLICT_2026
from conflict_tui.storage.profile import Profile

LOCKED = (
    "A victory unlocks handicap 1, and a victory with a handicap unlocks the next, against that "
    "level and the weaker ones."
)


@frozen
class OfferedGame:
    label: str
    about: str
    options: NewGameOptions
    """Without a side, New game asks for one."""


def career_of(profile: Profile) -> Career:
    return Career(profile.counted_games(CONFLICT_2026))


def next_offers(career: Career) -> list[OfferedGame]:
    return [_offer(capital(each.words), each) for each in challenges(career)]


def handicap_offers(career: Career) -> list[OfferedGame]:
    """Every handicap that is unlocked, the hardest first."""
    return [
        _offer(f"Handicap {number} against {level}", Challenge(level, number))
        for level in reversed(CAREER_LEVELS)
        for number in range(career.handicap_unlocked(level), 0, -1)
    ]


def check_unlocked(options: NewGameOptions, profile: Profile) -> None:
    """Raises ConflictError for a handicap that this player has not earned."""
    level = options.level or "normal"
    most = career_of(profile).handicap_unlocked(level) if options.handicap else 0
    if options.handicap > most:
        yours = f"your highest is {most}" if most else "you have none"
        raise ConflictError(
            f"Handicap {options.handicap} is locked against {level}: {yours}. {LOCKED}"
        )


def _offer(label: str, challenge: Challenge) -> OfferedGame:
    if challenge.handicap:
        about = "\n".join(handicap_lines(challenge.handicap))
    elif challenge.path:
        about = "Your checklist lacks this path at this level. Winning it adds to your merit."
    else:
        about = f"As either side, by any path. {LOCKED}"
    return OfferedGame(
        label, about, NewGameOptions(challenge.side, challenge.level, handicap=challenge.handicap)
    )
