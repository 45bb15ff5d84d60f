"""Pairs today's rows with those of an earlier version, through edits, moves and renames."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple


class Identity(NamedTuple):
    file: str
    """For an earlier row, its file's present name."""
    symbol: str
    digest: str


def _same_name_in_any_file(row: Identity) -> Hashable:
    return row if row.symbol.endswith("<anonymous>") else row.symbol


# Surest first, so that a copy or a namesake never takes the place of the original.
_KEYS: tuple[Callable[[Identity], Hashable], ...] = (
    lambda row: row,
    lambda row: (row.file, row.digest),
    lambda row: row.digest,
    lambda row: (row.file, row.symbol),
    _same_name_in_any_file,
)


def pair_rows(earlier: Sequence[Identity], present: Sequence[Identity]) -> dict[int, int]:
    """Maps indexes in `present` to indexes in `earlier`. Each earlier row is used once; new rows are absent."""
    pairs: dict[int, int] = {}
    for key in _KEYS:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, row in enumerate(earlier):
            if index not in taken:
                waiting[key(row)].append(index)
        for index, row in enumerate(present):
            if index not in pairs and (candidates := waiting.get(key(row))):
                pairs[index] = candidates.popleft()
    return pairs
