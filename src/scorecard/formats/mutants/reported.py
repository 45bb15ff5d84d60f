"""A mutant as a tool's report gives it, before it is matched with the tree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorecard.formats.mutant import Mutant


class Splice(NamedTuple):
    """What replaces the text from a mutant's line and column up to `end_line` and `end_column`."""

    replacement: str
    end_line: int
    end_column: int


class Reported(Mutant, frozen=True, kw_only=True):
    """`file` is spelled as the tool spells it."""

    roots: tuple[str, ...] = ()
    """Folders that a relative `file` may be under."""
    quoted: bool = False
    """`before` is quoted from the file as the tool saw it."""
    function: str = ""
    """The tool's name for the function that it is in."""

    def changed(self, lines: Sequence[str]) -> tuple[str, str] | None:
        """Its lines before and after, given those of its file. None if it does not seem to be about this file."""
        return self.before, self.after


Entries = Iterator[Reported | None]
"""None stands for a mutant that the tool was told to leave alone."""


def spliced(lines: Sequence[str], line: int, column: int, splice: Splice, *, utf16: bool = False) -> tuple[str, str]:
    """The lines that a change touches, before and after. Columns start at 0."""
    touched = lines[line - 1 : splice.end_line]
    if not touched:
        return "", ""
    start, end = column, splice.end_column
    if utf16:
        start, end = _characters(touched[0], start), _characters(touched[-1], end)
    return "\n".join(touched), touched[0][:start] + splice.replacement + touched[-1][end:]


def _characters(text: str, units: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * units].decode("utf-16-le", "replace"))
