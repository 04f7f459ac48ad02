"""Changes a scenario by dotted keys, such as `sides.iran.indexes.economy`.

In a key, `own` and `enemy` stand for a side and its opponent. An item of a list is named by its
`what`, by its `do`, or by its place from 1.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

import attrs

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, BonusId, Relations, ResourceId
from conflict_tui.conflict2026.scenarios.effect_checks import AT_LEAST_ONE
from conflict_tui.conflict2026.scenarios.id_tables import id_tables, id_tables_in, tables_named_by
from conflict_tui.core.frozen import deep_thaw, freeze
from conflict_tui.core.schema import Between
from conflict_tui.storage.files.converters import members
from conflict_tui.storage.files.problems import BadFile, Problem, hint, quoted
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN, read

Names = tuple[str, ...]
"""A dotted key, split up, with the sides' own ids."""


def names_in(key: str, side: str = "") -> Names:
    sides = {"own": side, "enemy": ENEMY[side]} if side else {}
    return tuple(sides.get(name, name) for name in key.lower().split("."))


def changed(scenario: Scenario, add: Mapping[str, int], side: str = "") -> Scenario:
    """Adds to each figure, as far as its range allows. Raises BadFile for a key that names none."""
    return with_sums(scenario, {names_in(key, side): amount for key, amount in add.items()})


def with_sums(scenario: Scenario, amounts: Mapping[Names, int]) -> Scenario:
    for names, amount in amounts.items():
        try:
            scenario = _added(scenario, scenario, Scenario, names, _capped(scenario, names, amount))
        except LookupError as error:
            raise BadFile([Problem(names, error.args[0])]) from None
    return scenario


def with_values(scenario: Scenario, values: Mapping[Names, object]) -> Scenario:
    """Sets values and adds entries, as an overlay does. Raises BadFile for a wrong type."""
    document = PLAIN.to_data(scenario)
    for names, value in values.items():
        holder = document
        try:
            for name in names[:-1]:
                place = _place_in_data(holder, name)
                holder = holder.setdefault(place, {}) if type(holder) is dict else holder[place]
            holder[_place_in_data(holder, names[-1])] = deep_thaw(value)
        except LookupError as error:
            raise BadFile([Problem(names, error.args[0])]) from None
    reading = Reading(id_tables_in(document))
    result = read(Scenario, document, reading)
    reading.raise_problems("")
    return result


def _capped(scenario: Scenario, names: Names, amount: int) -> int:
    """A building's level has a ceiling that its type does not know."""
    match names:
        case ("sides", side, "buildings", name) if side in ENEMY and name in scenario.buildings:
            level = scenario.sides[side].buildings.get(name, 0)
            return min(amount, scenario.buildings[name].max_level - level)
    return amount


def _added(scenario: Scenario, holder: Any, kind: Any, names: Names, amount: int) -> Any:
    """A copy of `holder`, which is a `kind`, with `amount` added at `names` inside it."""
    kind = next(iter(members(kind)), kind)
    if not names:
        if type(holder) is not int:
            raise LookupError("is not a whole number, so nothing can be added to it")
        span = next(mark for mark in get_args(kind) if isinstance(mark, Between))
        return min(max(holder + amount, span.low), span.high)
    name, rest = names[0], names[1:]
    if attrs.has(type(holder)):
        fields = attrs.fields_dict(type(holder))
        _require(name, fields)
        value = _added(scenario, getattr(holder, name), fields[name].type, rest, amount)
        if name == "amount" and holder.do in AT_LEAST_ONE:
            value = max(1, value)
        return attrs.evolve(holder, **{name: value})
    if isinstance(holder, tuple):
        place = _place(holder, name)
        value = _added(scenario, holder[place], get_args(kind)[0], rest, amount)
        return (*holder[:place], value, *holder[place + 1 :])
    if not isinstance(holder, Mapping):
        raise LookupError(f"there is no {quoted(name)} there")
    key_kind, value_kind = get_args(kind)
    if name not in holder:
        ids = (each for table in tables_named_by(key_kind) for each in id_tables(scenario)[table])
        _require(name, holder if rest else [*holder, *ids])
    absent = scenario.rules.neutral_relations if value_kind == Relations else 0
    table = {**holder, name: _added(scenario, holder.get(name, absent), value_kind, rest, amount)}
    # A cost or a bonus of 0 would be shown as one.
    if table[name] == 0 and key_kind in (ResourceId, BonusId):
        del table[name]
    return freeze(table)


def _require(name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise LookupError(f"there is no {quoted(name)} there{hint(name, known)}")


def _place(items: Sequence[Any], name: str) -> int:
    places = {str(place + 1): place for place in range(len(items))}
    for key in ("what", "do"):
        for place, item in enumerate(items):
            label = item.get(key) if type(item) is dict else getattr(item, key, None)
            if label and type(label) is str:
                places.setdefault(label, place)
    _require(name, places)
    return places[name]


def _place_in_data(holder: Any, name: str) -> str | int:
    if type(holder) not in (dict, list):
        raise LookupError(f"there is no {quoted(name)} there")
    return name if type(holder) is dict else _place(holder, name)
