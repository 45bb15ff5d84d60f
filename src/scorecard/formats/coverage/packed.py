"""Lines and blocks as arrays of numbers. As Python objects, a large report's would take ten times its size."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping

from scorecard.formats.records import Block


class PackedLines(Mapping[int, bool]):
    __slots__ = ("_lines",)

    def __init__(self, lines: Mapping[int, bool]) -> None:
        # A line that did not run is stored negated.
        signed = [line if lines[line] else -line for line in sorted(lines) if line > 0]
        self._lines = array("h" if max(lines, default=0) < 1 << 15 else "i", signed)

    def __getitem__(self, line: int) -> bool:
        index = bisect_left(self._lines, line, key=abs)
        if index == len(self._lines) or abs(self._lines[index]) != line:
            raise KeyError(line)
        return self._lines[index] > 0

    def __iter__(self) -> Iterator[int]:
        return map(abs, self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __repr__(self) -> str:
        return repr(dict(self))


class PackedBlocks(Collection[Block]):
    __slots__ = ("_numbers",)
    _WIDTH = 6

    def __init__(self) -> None:
        self._numbers = array("i")

    def append(self, block: Block) -> None:
        self._numbers.extend((*block.start, *block.end, block.hit, block.statements))

    def __iter__(self) -> Iterator[Block]:
        for line, column, end_line, end_column, hit, statements in zip(
            *[iter(self._numbers)] * self._WIDTH, strict=True
        ):
            yield Block((line, column), (end_line, end_column), bool(hit), statements)

    def __contains__(self, block: object) -> bool:
        return any(block == own for own in self)

    def __len__(self) -> int:
        return len(self._numbers) // self._WIDTH
