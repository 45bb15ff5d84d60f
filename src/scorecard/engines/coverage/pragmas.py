"""Reads coverage pragmas from the source.

Most reports just leave excluded code out, and raw data (V8, gcov, SimpleCov's result set) knows no pragmas at all.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from scorecard.engines.coverage import javascript_pragmas
from scorecard.engines.coverage.layout import JAVASCRIPT, Layout
from scorecard.facts import Function

_COMMENT = r"""^[^"'`]*?(?://|/\*|\*|#)\s*"""
"""With a quote before it, a pragma may be only the text of a string."""
_GCOV = r"(?:LCOV|GCOVR?)_EXCL_"
_ANY = re.compile(r"[Ii]gnore|(?i:no\s*cov)|_EXCL_|ExcludeFrom|coverage\(off|TYPE_CHECKING")
_FILE = re.compile(rf"{_COMMENT}coverage:ignore-file\b")
_OPEN = re.compile(rf"{_COMMENT}(?:{_GCOV}START|@codeCoverageIgnoreStart|coverage:ignore-start|:nocov:)")
_CLOSE = re.compile(rf"{_COMMENT}(?:{_GCOV}STOP|@codeCoverageIgnoreEnd|coverage:ignore-end|:nocov:)")
_LINE = re.compile(rf"(?://|/\*|#)\s*(?:{_GCOV}LINE|coverage:ignore-line)[\s*/]*$")
_BLOCK = re.compile(
    r"#\s*(?i:pragma[:\s]?\s*no\s*cover)[^\"']*$|^\s*if (?:\w+\.)?TYPE_CHECKING:"
    rf"|{_COMMENT}(?:@codeCoverageIgnore\b|{_GCOV}FUNCTION)"
    r"|^\s*#?\[.*\b(?:ExcludeFromCodeCoverage|coverage\(off\))"
)
_PREAMBLE = re.compile(r"\s*(?://|/\*|\*|#\[|@|\[)")


class Pragmas:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._candidates = {line: text for line, text in enumerate(layout.text, 1) if _ANY.search(text)}
        self._blocks = self._matching(_BLOCK)
        self._is_javascript = layout.facts.language in JAVASCRIPT
        self.name_the_file = (
            javascript_pragmas.ignores_file(layout.text) if self._is_javascript else bool(self._matching(_FILE))
        )

    def _matching(self, pattern: re.Pattern[str]) -> set[int]:
        return {line for line, text in self._candidates.items() if pattern.search(text)}

    @cached_property
    def lines(self) -> set[int]:
        if not self._is_javascript:
            return self._named_lines()
        if self.name_the_file:
            return set(range(1, len(self._layout.text) + 1))
        starts = {row.start[0] for row in self._layout.rows}
        return self._named_lines() | javascript_pragmas.ignored_lines(self._layout.text, starts)

    def _named_lines(self) -> set[int]:
        """The lines that are named one by one, or by a range. A range that is never closed names nothing."""
        lines, opened = self._matching(_LINE), None
        for line, text in self._candidates.items():
            if opened is None and _OPEN.search(text):
                opened = line
            elif opened is not None and _CLOSE.search(text):
                lines.update(range(opened, line + 1))
                opened = None
        return lines

    def name(self, row: Function) -> bool:
        """Whether a pragma is on the row, or on something around it."""
        return self.name_the_file or (bool(self._blocks) and not self._blocks.isdisjoint(self._governing_lines(row)))

    def open_the_body_of(self, row: Function) -> bool:
        return bool(row.statements) and not self._blocks.isdisjoint(range(row.start_line, row.statements[0][0] + 1))

    def _governing_lines(self, row: Function) -> Iterator[int]:
        """The signature, the lines that open the blocks around it, and the comments and attributes above each."""
        yield from self._layout.signature_lines(row)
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
