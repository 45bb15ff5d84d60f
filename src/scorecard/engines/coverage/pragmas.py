"""Finds the pragma that explains why a report lacks a row. Most formats just leave excluded code out."""

import re
from collections.abc import Iterator
from functools import cached_property

from scorecard.engines.coverage.layout import Layout
from scorecard.facts import Function

_JS = r"(?:istanbul|[cv]8)\s+ignore"
_FILE = re.compile(rf"(?://|/\*)\s*(?:{_JS}\s+file|coverage:ignore-file)\b")
_OPEN = re.compile(
    rf"{_JS}\s+start|node:coverage\s+disable|(?:LCOV|GCOVR?)_EXCL_START|@codeCoverageIgnoreStart|coverage:ignore-start"
)
_CLOSE = re.compile(
    rf"{_JS}\s+(?:stop|end)|node:coverage\s+enable|(?:LCOV|GCOVR?)_EXCL_STOP|@codeCoverageIgnoreEnd|coverage:ignore-end"
)
_TOGGLE = re.compile(r"^\s*#\s*:nocov:")
_HERE = re.compile(
    rf"#\s*(?i:pragma[:\s]?\s*no\s*cover)|{_JS}\s+(?:next|if|else)|node:coverage\s+ignore|@codeCoverageIgnore\b"
    r"|(?:LCOV|GCOVR?)_EXCL_(?:LINE|FUNCTION)|coverage:ignore-line|\bExcludeFromCodeCoverage|\bcoverage\(off\)"
    r"|^\s*if (?:\w+\.)?TYPE_CHECKING:"
)
_PREAMBLE = re.compile(r"\s*(?://|/\*|\*|#\[|@|\[)")


class Pragmas:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    @cached_property
    def name_the_file(self) -> bool:
        return any(map(_FILE.search, self._layout.text))

    def name(self, row: Function) -> bool:
        if self.name_the_file or row.body_start[0] in self._in_ranges:
            return True
        return bool(self._marked) and not self._marked.isdisjoint(self._governing_lines(row))

    @cached_property
    def _marked(self) -> set[int]:
        return {line for line, text in enumerate(self._layout.text, 1) if _HERE.search(text)}

    @cached_property
    def _in_ranges(self) -> set[int]:
        lines, inside = set(), False
        for line, text in enumerate(self._layout.text, 1):
            if (_CLOSE if inside else _OPEN).search(text) or _TOGGLE.match(text):
                inside = not inside
            if inside:
                lines.add(line)
        return lines

    def _governing_lines(self, row: Function) -> Iterator[int]:
        """The row down to its first statement, the lines that open the blocks around it, and what stands above each."""
        yield from range(row.start[0], min(row.statements, default=row.body_start)[0] + 1)
        indent, attached = _indent(self._layout.source(row.start[0])), True
        for line in range(row.start[0] - 1, 0, -1):
            text = self._layout.source(line)
            if text.strip() in ("", "{"):
                continue
            attached = attached and bool(_PREAMBLE.match(text))
            if not attached and _indent(text) < indent:
                indent, attached = _indent(text), True
            if attached:
                yield line


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
