"""Read the key that follows a PEM header, however the file quotes it."""

import re

_BETWEEN_LINES = (
    r"(?:\\+[nrt]|\\u000[aAdD]|&#\w+;|<br ?/?>"  # An escaped line break.
    r"|(?:Proc-Type|DEK-Info|Version|Comment):[^\r\n\\]*|sc:allow[^\r\n]*"
    r"""|[\w.]{1,30} ?(?:\(|\+=|<<) ?["']|[bLur]["']"""  # Code that joins strings.
    r"|//+(?=\s)|\+(?=[\s\"'])|-(?!-)|[^A-Za-z0-9+/-])*+"
)
_LINE = r"((?:[A-Za-z0-9+/=]|\\/)+)"
_FULL_LINE = 32
SHORTEST_KEY = 60
"""In Base64 characters. An Ed25519 key has 64."""


def key_lines(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where each line of the key is, given that its header ends at `start`."""
    next_line = re.compile(_BETWEEN_LINES + _LINE).match
    lines: list[tuple[int, int]] = []
    while line := next_line(text, start, end):
        start = line.end()
        if len(line[1]) < _FULL_LINE:
            return [*lines, line.span(1)] if lines else []
        lines.append(line.span(1))
    return lines
