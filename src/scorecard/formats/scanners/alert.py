"""What every scanner's reader returns."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from scorecard.formats.records import Diagnostic
from scorecard.model import Severity

T = TypeVar("T")


class Alert(Diagnostic, frozen=True, kw_only=True):
    tool: str
    severity: Severity
    end_line: int | None = None
    security: bool = False
    effort_minutes: int | None = None


Alerts = Iterator[Alert | None]
"""None stands for a malformed entry."""


def each(entries: Iterable[T], read: Callable[[T], Iterable[Alert | None]]) -> Alerts:
    """One malformed entry costs no other."""
    for entry in entries:
        try:
            yield from read(entry)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            yield None


def alert(**fields: Any) -> Alert:
    """Checks the types, as the values come straight from JSON."""
    return msgspec.convert(fields, Alert)
