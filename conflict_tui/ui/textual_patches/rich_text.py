"""Makes Rich text without its search for control characters, which the output filter removes.

Benchmark: processor.
"""

from rich.text import Span, Text


def text_of(plain: str, spans: list[Span]) -> Text:
    text = Text(spans=spans)
    text._text, text._length = [plain], len(plain)
    return text
