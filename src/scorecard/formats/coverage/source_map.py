"""Source maps, version 3: which place in a source each piece of built code came from."""

import string
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct, field

from scorecard.errors import ReportError
from scorecard.facts import Position

_DIGITS = {digit: n for n, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}
_CONTINUES = 32


class SourceMap(Struct, frozen=True):
    sources: tuple[str | None, ...] = ()
    contents: tuple[str | None, ...] | None = field(default=None, name="sourcesContent")
    mappings: str = ""

    def segments(self) -> Iterator[tuple[Position, int, Position]]:
        """(place in the built code, index in `sources`, place in that source)"""
        source, line, column = 0, 1, 0
        for built_line, group in enumerate(self.mappings.split(";"), 1):
            built_column = 0
            for steps in map(_numbers, filter(None, group.split(","))):
                built_column += steps[0]
                if len(steps) >= 4:
                    source, line, column = source + steps[1], line + steps[2], column + steps[3]
                    yield (built_line, built_column), source, (line, column)


@lru_cache(maxsize=16_384)
def _numbers(segment: str) -> tuple[int, ...]:
    """Decodes base-64 VLQ. Most segments are the same few short steps, hence the cache."""
    numbers, value, shift = [], 0, 0
    for digit in map(_DIGITS.get, segment):
        if digit is None:
            break
        value += (digit % _CONTINUES) << shift
        shift += 5
        if digit < _CONTINUES:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    if digit is None or shift:
        raise ReportError("a source map in the coverage report is damaged")
    return tuple(numbers)
