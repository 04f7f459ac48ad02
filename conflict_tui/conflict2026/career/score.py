"""The score of a finished game. It needs only the game's record, so old records have one too."""

from collections.abc import Iterator

from attrs import frozen

from conflict_tui.core.wording import counted
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.service_record import result_of

RESULT_POINTS = {"victory": 700, "ceasefire": 450, "defeat": 100, "resignation": 0, "forfeit": 0}
LONG_WAR, POINTS_A_WEEK = 26, 6
"""A victory or a ceasefire earns this for each week by which it was shorter than a long war."""
HELD_OUT_A_WEEK, MOST_HELD_OUT = 2, 50
CITY_HIT, CASUALTY_CRISIS, MOST_HARM = 15, 40, 300
MOST_ESCALATION = 200
DEFEAT_COST_DIVISOR = 4
"""The full cost would take nearly every defeat to 0, however the war was fought."""
RESTRAINED, RUINOUS = 70, 300
"""The greatest cost of a restrained war, and the least of a ruinous one."""
OPPONENT_PERCENT = {
    "random": 20,
    "novice": 30,
    "easy": 50,
    "normal": 100,
    "hard": 150,
    "expert": 200,
}
"""A person or a bot counts as 100."""

_CASUALTIES = "civilian_casualties"
_KINDS = {"opponent_resigned": "victory", "resigned": "resignation", "timed_out": "forfeit"}


@frozen
class Score:
    result: str
    """A key of RESULT_POINTS."""
    weeks: int
    city_hits: int
    casualty_crises: int
    peak_escalation: int
    opponent: str
    handicap: int

    @property
    def time(self) -> int:
        if self.result == "defeat":
            return min(MOST_HELD_OUT, HELD_OUT_A_WEEK * self.weeks)
        return POINTS_A_WEEK * max(0, LONG_WAR - self.weeks) if RESULT_POINTS[self.result] else 0

    @property
    def harm(self) -> int:
        return min(MOST_HARM, CITY_HIT * self.city_hits + CASUALTY_CRISIS * self.casualty_crises)

    @property
    def escalation(self) -> int:
        return min(MOST_ESCALATION, self.peak_escalation)

    @property
    def percent(self) -> int:
        """Each handicap adds a tenth to what the opponent is worth."""
        return OPPONENT_PERCENT.get(self.opponent, 100) * (10 + self.handicap) // 10

    @property
    def points(self) -> int:
        cost = self._charged(self.harm) + self._charged(self.escalation)
        return max(0, RESULT_POINTS[self.result] + self.time - cost) * self.percent // 100

    def _charged(self, cost: int) -> int:
        return cost // DEFEAT_COST_DIVISOR if self.result == "defeat" else cost

    @property
    def conduct(self) -> str:
        cost = self.harm + self.escalation
        return "restrained" if cost <= RESTRAINED else "costly" if cost < RUINOUS else "ruinous"

    @property
    def verdict(self) -> str:
        """As in "a restrained victory"."""
        if self.result == "victory":
            return f"a {self.conduct} victory"
        if self.result == "ceasefire" and self.conduct == "restrained":
            return "a timely ceasefire"
        return f"a {self.result} after a {self.conduct} war"

    def parts(self) -> Iterator[tuple[str, str]]:
        """Each line of the sum: what it is for, and its figure."""
        yield self.result.title(), str(RESULT_POINTS[self.result])
        held = "Held out for" if self.result == "defeat" else "Ended in"
        yield f"{held} {counted(self.weeks, 'week')}", _signed(self.time)
        causes = [f"{counted(self.city_hits, 'hit')} on cities"] if self.city_hits else []
        if self.casualty_crises:
            causes.append(counted(self.casualty_crises, "deadly incident"))
        harm, escalation = (_signed(-self._charged(cost)) for cost in (self.harm, self.escalation))
        yield f"Civilian harm that you caused ({', '.join(causes) or 'none'})", harm
        yield f"Highest escalation at a week's end: {self.peak_escalation}", escalation
        opponent = {"human": "a person", "bot": "a bot"}.get(self.opponent, self.opponent)
        handicap = f", with handicap {self.handicap}" if self.handicap else ""
        yield f"Against {opponent}{handicap}", f"×{self.percent / 100:g}"


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def score_of(record: GameRecord) -> Score:
    """For the first of the record's seats."""
    result, own = result_of(record), record.sides.get(record.seats[0])
    kind, deaths = _KINDS.get(result, result), own.deadly_incidents if own else 0
    if own and deaths is None:
        deaths = own.crises.get(_CASUALTIES)
    return Score(
        result=kind if kind in RESULT_POINTS else "ceasefire",
        weeks=record.periods,
        city_hits=own.city_hits if own else 0,
        casualty_crises=deaths or 0,
        peak_escalation=max(record.escalation, default=0),
        opponent=next(iter(record.opponents.values()), "human"),
        handicap=record.handicap,
    )
