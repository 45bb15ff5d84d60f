"""Gathers one file's lines and functions as a reader meets them."""

from scorecard.formats.coverage.packed import PackedLines
from scorecard.formats.records import FileCoverage, FunctionRecord


def ran(count: str) -> bool:
    """Counts come as `3`, `1e+06`, beyond 64 bits and, through a gcov bug, negative."""
    return float(count) > 0


class Tally:
    def __init__(self) -> None:
        self.lines: dict[int, bool] = {}
        self.functions: list[FunctionRecord] = []

    def line(self, number: int, hit: bool) -> None:
        if hit or number not in self.lines:
            self.lines[number] = hit

    def take(self, path: str, roots: tuple[str, ...] = ()) -> FileCoverage:
        """The record of what was gathered. The tally starts afresh."""
        record = FileCoverage(path=path, roots=roots, lines=PackedLines(self.lines), functions=tuple(self.functions))
        self.lines, self.functions = {}, []
        return record
