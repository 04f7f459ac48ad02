"""The graded ending, for the game-over screen and for plain mode."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from conflict_tui.conflict2026.career.daily import share_line
from conflict_tui.conflict2026.career.score import Score, score_of
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.events import GameEnded
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.saving.records import with_details
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.speeches import Speech, closing_speech
from conflict_tui.core.wording import capital
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.recording import opponent_of


@frozen
class Ending:
    """How the war ended for one side."""

    side: str
    speech: Speech
    score: Score | None
    """Only for a side that is played at this keyboard."""
    notes: tuple[str, ...]
    """How the score counts, and any line to share."""

    @property
    def headline(self) -> str:
        return f"{capital(self.score.verdict)}: {self.score.points} points" if self.score else ""


def endings(context: StepContext) -> list[Ending]:
    """Both sides', the player's first."""
    found, here = [], context.local.seats
    for side in sorted(SIDES, key=lambda side: side not in here):
        record = _record_for(context, side)
        score = score_of(record)
        dear = score.result == "victory" and score.conduct == "ruinous"
        kind = "ruinous_victory" if dear else score.result
        speech = closing_speech(_with_speeches(context.scenario, side), context.events, side, kind)
        if side in here:
            found.append(Ending(side, speech, score, tuple(_notes(context, record))))
        else:
            found.append(Ending(side, speech, None, ()))
    return found


def _with_speeches(scenario: Scenario, side: str) -> Scenario:
    """A game saved without closing speeches borrows the stock ones, if it has the same leader."""
    if f"closing_{side}" in scenario.phrases:
        return scenario
    stock = load_scenario()
    own, usual = scenario.sides[side], stock.sides[side]
    return stock if (own.name, own.leader) == (usual.name, usual.leader) else scenario


def _record_for(context: StepContext, side: str) -> GameRecord:
    """As the Service Record will have it, as far as a score goes."""
    snapshot, end = context.snapshot, context.own_event(GameEnded)
    enemy = snapshot.players[ENEMY[side]]
    bare = GameRecord(
        game=snapshot.game,
        id="",
        title=context.scenario.name,
        started="",
        finished="",
        mode="solo",
        practice=snapshot.practice,
        seats=(side,),
        opponents={ENEMY[side]: opponent_of(snapshot.game, enemy)},
        periods=end.week,
        ending="victory",
        winners=(end.winner,) if end.winner else (),
        handicap=snapshot.handicap,
        daily=snapshot.daily,
        own_scenario=snapshot.own_scenario,
        advised=snapshot.advised and side == snapshot.seat,
    )
    return with_details(context.scenario, snapshot.view.board, snapshot.events, bare)


def _notes(context: StepContext, record: GameRecord) -> Iterator[str]:
    if record.advised:
        yield "The advisor was used in this game."
    if record.practice or context.local.hot_seat:
        yield f"{'Practice' if record.practice else 'Hot-seat'} games add nothing to your career."
    elif record.own_scenario:
        yield "Games in a scenario of your own add nothing to your career."
    if record.daily:
        yield share_line(record)


def closing(sides: Iterable[Ending]) -> Iterator[Section]:
    """Each side's speech, with its score beneath it."""
    for ending in sides:
        paragraphs = ending.speech.text.replace("\n\n", "\n\n\n\n").split("\n\n")
        yield Section(f"{ending.speech.speaker} speaks", [Entry(each) for each in paragraphs])
        if ending.score is not None:
            parts = [Entry(label, note=figure) for label, figure in ending.score.parts()]
            yield Section(ending.headline, parts + [Entry(n, tone="info") for n in ending.notes])
