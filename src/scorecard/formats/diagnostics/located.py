"""The `file:line[:column]: message` form that most compilers and linters print."""

import re
from collections.abc import Iterable

from scorecard.formats.records import Diagnostic
from scorecard.text import without_colour

_LINE = re.compile(
    r"(?:[\w-]+: )?"  # The tool's own name, as in `vet: a.go:1:2: ...`.
    # A name with spaces needs an extension, and one without needs a letter: times of day are not places.
    r"(?P<file>(?:[A-Za-z]:[\\/])?(?:[^\s:][^:]*\.[A-Za-z]\w*|(?:[\w./-]*/)?[A-Za-z][\w.-]*))"
    r":(?P<line>\d{1,9})(?::\d+)?: +(?P<message>\S.*)"
)
_LEVEL = re.compile(r"(?P<level>(?:fatal )?error|warning|note): +", re.IGNORECASE)
_CODE = re.compile(r" \[(?P<code>[A-Za-z-][\w./=,+-]+)\]$")
_LONGEST_LINE = 2000


def read(lines: Iterable[str], *, warnings: bool = False) -> list[Diagnostic]:
    """Each distinct message, in order. Those marked `warning:` or `note:` are left out unless `warnings` is set."""
    found = (_diagnostic(without_colour(line[:_LONGEST_LINE]).strip(), warnings) for line in lines)
    return list(dict.fromkeys(diagnostic for diagnostic in found if diagnostic))


def _diagnostic(text: str, warnings: bool) -> Diagnostic | None:
    if not (place := _LINE.fullmatch(text)):
        return None
    message, code = place["message"], None
    if level := _LEVEL.match(message):
        if not warnings and not level["level"].lower().endswith("error"):
            return None
        message = message[level.end() :]
    if coded := _CODE.search(message):
        message, code = message[: coded.start()].rstrip(), coded["code"]
    return Diagnostic(message, place["file"], int(place["line"]) or None, code)
