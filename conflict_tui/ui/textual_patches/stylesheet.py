"""A stylesheet whose parsed and matched rules are kept for the whole process, and not for one app.

A server's players then share what was worked out before they were forked.
Benchmark: ssh_mix, memory and first frames. Test: test_stylesheet.py.
"""

from functools import lru_cache
from typing import Any

from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode

_KNOWN_FROM_THE_PLACE = {"focus", "inline", "ansi", "dark", "light", "disabled", "can-focus"}
"""Pseudo-classes. The last two serve only disabled widgets, of which the game has none.

For the others, such as `hover`, Textual notes on each node what it has to watch."""


class SharedStylesheet(Stylesheet):
    def _parse_rules(
        self,
        css: str,
        read_from: CSSLocation,
        is_default_rules: bool = False,
        tie_breaker: int = 0,
        scope: str = "",
    ) -> list[RuleSet]:
        parser, _ = _kept_for(tuple(self._variables.items()))
        return parser._parse_rules(css, read_from, is_default_rules, tie_breaker, scope)

    def apply(self, node: DOMNode, *, animate: bool = False, cache: Any = None) -> None:
        """A node takes the rules of the last one that stood in the same place."""
        _, matched = _kept_for(tuple(self._variables.items()))
        app, *path = node.css_path_nodes
        place = app.classes, *((type(n), n.id, n.classes, getattr(n, "has_focus", 0)) for n in path)
        if (rules := matched.get(place)) is None:
            _ = self.rules  # Parses a new source, which Textual does only after using the old.
            super().apply(node, animate=animate, cache=cache)
            if path and self._depends_only_on_place(node):
                matched[place] = node.styles.base.get_rules()
        elif not node.is_running:
            node.styles.base.merge_rules(rules)
        elif rules != node.styles.base.get_rules():
            self.replace_rules(node, rules)
        else:
            node.notify_style_update()  # What it inherits may have changed.

    def _depends_only_on_place(self, node: DOMNode) -> bool:
        kinds = (kind.__name__ for kind in type(node).__mro__)
        names = "*", f"#{node.id}", *(f".{name}" for name in node.classes), *kinds
        rules = (rule for name in names for rule in self.rules_map.get(name, ()))
        plain = all(rule.pseudo_classes <= _KNOWN_FROM_THE_PLACE for rule in rules)
        return plain and {"screen--selection"} >= node.COMPONENT_CLASSES  # Nothing is selected.


@lru_cache(maxsize=4)
def _kept_for(variables: tuple[tuple[str, str], ...]) -> tuple[Stylesheet, dict[object, RulesMap]]:
    """For one theme: a parser that remembers what it has parsed, and the rules for each place."""
    return Stylesheet(variables=dict(variables)), {}
