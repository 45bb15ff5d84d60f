"""The result of `sc explain`."""

from typing import Any

from msgspec import Struct

from scorecard.model import Finding, Row


class SourceLine(Struct, frozen=True):
    number: int
    text: str
    decisions: tuple[str, ...]
    uncovered: bool


class ExplainedFunction(Struct, frozen=True):
    symbol: str
    file: str
    cc: int
    row: Row | None
    """From the last run, unless the file has been edited since."""
    threshold: float
    lines: tuple[SourceLine, ...]
    remedies: tuple[str, ...]
    """Each way to pass."""
    survivors: tuple[Finding, ...] = ()


class Explanation(Struct, frozen=True):
    finding: Finding | None = None
    rule: dict[str, Any] | None = None
    function: ExplainedFunction | None = None
