"""A stylesheet whose parsed rules are kept for the whole process, and not for one app.

A server's players then share what was parsed before they were forked.
Benchmark: ssh_mix, memory and first frames. Test: test_stylesheet.py.
"""

from functools import lru_cache

from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation


class SharedStylesheet(Stylesheet):
    def _parse_rules(
        self,
        css: str,
        read_from: CSSLocation,
        is_default_rules: bool = False,
        tie_breaker: int = 0,
        scope: str = "",
    ) -> list[RuleSet]:
        parser = _parser_for(tuple(self._variables.items()))
        return parser._parse_rules(css, read_from, is_default_rules, tie_breaker, scope)


@lru_cache(maxsize=4)
def _parser_for(variables: tuple[tuple[str, str], ...]) -> Stylesheet:
    """One for each theme. It remembers what it has parsed."""
    return Stylesheet(variables=dict(variables))
