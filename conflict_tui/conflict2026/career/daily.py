"""The daily game: one deal for each day, worked out from the date alone."""

from datetime import date, timedelta
from pathlib import Path

from attrs import evolve, frozen

from conflict_tui.conflict2026.career.score import score_of
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.dice import derive_seed
from conflict_tui.core.wording import counted
from conflict_tui.match.match import Match, fresh_seed, resume
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.daily import today
from conflict_tui.storage.records.game_record import GameRecord

LEVEL = "hard"


def options_for(day: str) -> NewGameOptions:
    """The sides take turns, day by day."""
    number = date.fromisoformat(day).toordinal()
    return NewGameOptions(SIDES[number % 2], LEVEL, seed=derive_seed(number, "daily"), deal=True)


def share_line(record: GameRecord) -> str:
    """It gives nothing of the deal away."""
    score = score_of(record)
    facts = [score.result, counted(record.periods, "week"), score.conduct]
    if record.advised:
        facts.append("advisor")
    if record.practice:
        facts.append("practice")
    side = record.seats[0].title()
    return f"Conflict daily {record.daily}: {score.points} points as {side} ({', '.join(facts)})"


def _overnight(profile: Profile, day: str) -> str:
    before = str(date.fromisoformat(day) - timedelta(days=1))
    if record := profile.daily_record(before):
        return share_line(record) if record.finished >= day else ""
    if profile.daily_save(before):
        return f"Your scored try for {before} is unfinished, in Saved games. It still counts."
    return ""


@frozen
class Daily:
    """Where one player stands with one day's game."""

    day: str
    tried: bool
    """Whether the scored try has been begun."""
    record: GameRecord | None
    """Once it is finished."""
    save: Path | None
    """While it is under way, unless the save has been deleted."""
    overnight: str
    """A line on yesterday's scored try, if it ran past midnight."""

    @classmethod
    def of(cls, profile: Profile, day: str | None = None) -> "Daily":
        day = day or today()
        record = profile.daily_record(day)
        save = None if record else profile.daily_save(day)
        tried = bool(record or save) or profile.daily_tries.spent(day)
        return cls(day, tried, record, save, _overnight(profile, day))

    @property
    def status(self) -> str:
        if self.record:
            return f"{score_of(self.record).points} points"
        return "under way" if self.save else "practice" if self.tried else "one scored try"

    @property
    def about(self) -> str:
        return f"{self.overnight}\n{self._standing}".lstrip()

    @property
    def _standing(self) -> str:
        if self.record:
            return f"{share_line(self.record)}\nAnother game on this deal is practice."
        if self.save:
            return f"Your scored try for {self.day} is under way."
        if self.tried:
            return (
                f"Your scored try for {self.day} was begun, and its save is gone. This is practice."
            )
        side = str(options_for(self.day).side).title()
        return (
            f"The deal for {self.day}, the same for everyone: {side} against the {LEVEL} AI. "
            "You have one scored try. The day changes at midnight UTC."
        )

    def start(self, name: str = "") -> Match:
        """The scored try if it has not been begun, and else practice.

        Only the deal is the day's. Nobody can know the dice, so no other game rehearses this one.
        """
        transcript = start(options_for(self.day), name, dice=fresh_seed()).transcript()
        return resume(evolve(transcript, daily=self.day, practice=self.tried))
