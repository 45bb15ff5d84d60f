"""Keeps answers short."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

T = TypeVar("T")
Shown = TypeVar("Shown")

ANSWER_BYTES = 5600
"""About 2,000 tokens of JSON."""
LIST_BYTES = ANSWER_BYTES - 800
"""For a list that is nearly all of its answer."""
_LONG_LIST_BYTES = 24_000
"""Claude Code warns at 10,000 tokens."""

Offset = Annotated[int, Meta(ge=0, le=10**9, description="How many to skip.")]
Limit = Annotated[int, Meta(ge=0, le=10**9, description="The most to give. 0: as many as fit in about 2,000 tokens.")]


def size(value: object) -> int:
    return len(msgspec.json.encode(value))


def clipped(text: str, most: int = 300) -> str:
    """For text that has been masked: half a secret would not be recognised."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def page(
    items: Sequence[T], show: Callable[[T], Shown], again: str, offset: int = 0, limit: int = 0, room: int = LIST_BYTES
) -> tuple[tuple[Shown, ...], str]:
    """What fits, which is at least one, and how to get the rest from the tool `again`."""
    room = _LONG_LIST_BYTES if limit else room
    shown: list[Shown] = []
    for item in map(show, items[offset : offset + limit if limit else None]):
        room -= size(item) + 1
        if room < 0 and shown:
            break
        shown.append(item)
    end = offset + len(shown)
    return tuple(shown), f"{len(items) - end:,} more: call {again} with offset={end}." if end < len(items) else ""
