"""Which row owns each line and position of a source file."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from scorecard.facts import FileFacts, Function, Position

JAVASCRIPT = frozenset({"javascript", "typescript", "tsx", "vue", "html"})
_DEFINITIONS_RUN = JAVASCRIPT | {"python", "ruby"}
"""In these languages a function's first line runs when it is defined, whether or not it is ever called."""

_NO_CODE = re.compile(r"(?:[\s{}()\[\];,]|\b(?:else|try|finally|do|end)\b)*+(?:$|//|/\*|\*(?:\s|/|$))")
"""Braces, bare keywords and comments. Some tools give such lines a count."""


class Layout:
    """Rows are known by their index in `FileFacts.functions`."""

    def __init__(self, facts: FileFacts, text: Sequence[str]) -> None:
        self.facts = facts
        self.rows = facts.functions
        self.text = text

    def source(self, line: int) -> str:
        return self.text[line - 1] if 0 < line <= len(self.text) else ""

    @cached_property
    def statement_lines(self) -> list[set[int]]:
        return [{line for line, _ in row.statements} for row in self.rows]

    @cached_property
    def own_lines(self) -> list[set[int]]:
        """The lines that count for each row, if a report says that they are executable."""
        owned = [self._body_lines(row) for row in self.rows]
        for row in self.rows:
            if row.parent is not None:
                owned[row.parent].difference_update(range(row.start[0], row.end[0] + 1))
                if self.facts.language == "python":
                    # A nested function's decorators and `def` are statements of the function around it.
                    owned[row.parent].update(range(row.start[0], row.start_line + 1))
        return [lines | statements for lines, statements in zip(owned, self.statement_lines, strict=True)]

    def _body_lines(self, row: Function) -> set[int]:
        (first, _), (last, end_column) = row.body_start, row.end
        lines = {line for line in range(first + 1, last) if not _NO_CODE.match(self.source(line))}
        if last > first and not _NO_CODE.match(self.source(last)[:end_column]):
            lines.add(last)
        return lines

    @cached_property
    def shared_lines(self) -> list[set[int]]:
        """The lines of each row that other code can run too, so that a hit there does not prove a call."""
        rows_at = defaultdict(set)
        for index, row in enumerate(self.rows):
            for line in {row.body_start[0], row.end[0]}:
                rows_at[line].add(index)
        return [self._shared(index, rows_at) for index in range(len(self.rows))]

    def _shared(self, index: int, rows_at: dict[int, set[int]]) -> set[int]:
        row = self.rows[index]
        edges = {row.body_start[0], row.end[0]}
        shared = {line for line in edges if any(not self._encloses(index, other) for other in rows_at[line])}
        if row.parent is not None:
            shared |= edges & self.statement_lines[row.parent]
        if self.facts.language in _DEFINITIONS_RUN and self._body_follows_signature(row):
            shared.add(row.body_start[0])
        # A nested function's last line is often the last line of the function around it, and no less its own.
        return {line for line in shared if self._has_neighbour(row, line)}

    def _has_neighbour(self, row: Function, line: int) -> bool:
        before = line == row.body_start[0] and self._body_follows_signature(row)
        after = line == row.end[0] and not _NO_CODE.match(self.source(line)[row.end[1] :].partition("#")[0])
        return before or after

    def signature_lines(self, row: Function) -> range:
        return range(row.start[0], row.body_start[0] + self._body_follows_signature(row))

    def _body_follows_signature(self, row: Function) -> bool:
        line, column = row.body_start
        return line == row.start_line or bool(self.source(line)[:column].strip())

    def _encloses(self, outer: int, inner: int) -> bool:
        return self.rows[outer].start <= self.rows[inner].start and self.rows[inner].end <= self.rows[outer].end

    def body_at(self, position: Position) -> int | None:
        """The innermost row whose body holds the position."""
        index = self._last_started(position)
        while index is not None and not self.rows[index].body_start <= position < self.rows[index].end:
            index = self.rows[index].parent
        return index

    def signature_at(self, position: Position) -> int | None:
        """The innermost row whose signature holds the position."""
        index = self._last_started(position)
        return index if index is not None and position < self.rows[index].body_start else None

    def _last_started(self, position: Position) -> int | None:
        count = bisect_right(self._starts, position)
        return count - 1 if count else None

    @cached_property
    def _starts(self) -> list[Position]:
        return [row.start for row in self.rows]

    @cached_property
    def signatures_on(self) -> dict[int, list[int]]:
        """The rows whose signature touches each line."""
        rows = defaultdict(list)
        for index, row in enumerate(self.rows):
            for line in self.signature_lines(row):
                rows[line].append(index)
        return rows
