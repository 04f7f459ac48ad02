"""Grammar and formatting that all descriptions share: lists, plurals, signs and names."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import BUDGET, ECONOMY, Term
from conflict_tui.core.wording import capital as capital
from conflict_tui.core.wording import counted as counted
from conflict_tui.core.wording import listed as listed


@frozen
class Fact:
    """A labelled line: "Escalation", "+6 at launch"."""

    label: str
    text: str


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def span(figures: Sequence[int]) -> str:
    """From the least to the most: "4–9", or "9" if they are all the same."""
    least, most = min(figures), max(figures)
    return f"{least}–{most}" if least < most else str(most)


def percent(share: float) -> int:
    """Progress from 0 to 1, as it is shown everywhere. It rounds down, so 100 means complete."""
    return int(100 * share + 1e-9)


def people(scenario: Scenario, kinds: Mapping[str, int]) -> str:
    """Specialists: "a Diplomat and 2 Planners"."""
    named = ((scenario.name_of(kind), count) for kind, count in kinds.items() if count)
    return listed(one(name) if n == 1 else counted(n, name) for name, n in named) or "nobody"


def one(noun: str) -> str:
    """With its article: "an Engineer"."""
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def shortened(name: str, width: int = 12) -> str:
    """Its last word, if the whole is too long: "Standing"."""
    return name if len(name) <= width else name.rpartition(" ")[2]


def in_sentence(scenario: Scenario, thing: str) -> str:
    """A name with any article that it takes: "the Houthis"."""
    actor = scenario.actors.get(thing)
    return actor.phrase if actor and actor.phrase else scenario.name_of(thing)


def resource_sign(resource: Term) -> str:
    """Its short name, unless that is a letter that looks like a digit: then three of its name."""
    return resource.name[:3] if resource.short in tuple("IlOo") else resource.short


def amounts(scenario: Scenario, stock: Mapping[str, int], short: bool = False) -> str:
    """A cost or an income: "1 Budget, 2 Legal", or "1 B 2 L"."""
    held = [(stock[key], term) for key, term in scenario.resources.items() if stock.get(key)]
    if short:
        return " ".join(f"{amount} {resource_sign(term)}" for amount, term in held) or "free"
    return ", ".join(f"{amount} {term.name}" for amount, term in held) or "free"


def bonus_name(scenario: Scenario, key: str) -> str:
    """What a bonus applies to, which is a contest or one action."""
    if key in scenario.contests:
        return f"{scenario.contests[key].name} contests"
    return scenario.name_of(key)


def gauge_name(scenario: Scenario, gauge: str) -> str:
    """What damage falls on: an index, or a side actor's strength."""
    if gauge in scenario.actors:
        return f"{scenario.actors[gauge].name} Military"
    return scenario.name_of(gauge)


def own_words(scenario: Scenario, words: str) -> str:
    """Fixed text, with the scenario's names for what the rules know: {budget} and {economy}."""
    return words.format(budget=scenario.name_of(BUDGET), economy=scenario.name_of(ECONOMY))


def blockade_cost(scenario: Scenario) -> str:
    """To follow a mention of one: ", at 1 Budget and 1 Munitions a week"."""
    lost = [f"{n} {scenario.name_of(what)}" for what, n in scenario.rules.blockade.items() if n]
    return f", at {listed(lost)} a week" if lost else ""
