"""The lobby's questions, in plain mode."""

import re
from collections.abc import Sequence

from rich.text import Text

from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.server.wire.summaries import Tables
from conflict_tui.ui.plain.lines import Lines

_TOP = 10


def spoken(text: str | Text) -> str:
    """With commas for the gaps that make columns on a screen."""
    return re.sub(r"(?<=\S) {2,}(?=\S)", ", ", str(text))


class PlainDialogs:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines

    async def tell(self, title: str, text: str | Text) -> None:
        self._lines.say(f"\n{text}")

    async def ask(self, title: str, text: str | Text, longest: int, typed: str) -> str | None:
        self._lines.say(str(text))
        return await self._lines.ask_text(f"{title}, or Enter to go back:", decides=False)

    async def confirm(self, title: str, text: str | Text, yes: str) -> bool:
        return await self._lines.confirm(str(text))

    async def choose(self, title: str, text: str | Text, labels: Sequence[str]) -> int | None:
        self._lines.say(f"\n{spoken(text)}")
        return await self._lines.choose("Your choice?", labels)

    async def fill(self, form: MatchForm) -> bool:
        lines = self._lines
        while True:
            *fields, button = form.fields()
            labels = [button.label, *(f"{f.label}: {f.options[f.value]}" for f in fields)]
            lines.heading(f"{form.title}.")
            if (place := await lines.choose("Change what?", labels, default=0)) is None:
                return False
            if place:
                field = fields[place - 1]
                place = await lines.choose(f"{field.label}?", list(field.options.values()))
                if place is not None:
                    form.chosen[field.id] = list(field.options)[place]
            elif problem := form.problem():
                lines.say(problem)
            else:
                return True

    async def show_tables(self, tables: Tables, name: str) -> None:
        if (place := await self._lines.choose("Which table?", list(tables))) is None:
            return
        columns, rows = list(tables.values())[place]
        self._lines.say("" if rows else "Nobody has a result here yet.")
        for rank, player, *cells in rows[:_TOP] + [row for row in rows[_TOP:] if row[1] == name]:
            facts = (f"{c.lower()} {cell}" for c, cell in zip(columns, cells, strict=True) if cell)
            self._lines.say(f"Number {rank}, {player}: {', '.join(facts)}.")
