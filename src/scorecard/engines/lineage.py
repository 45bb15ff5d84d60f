"""Pairs today's rows with those of an earlier version, through edits, moves and renames."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple


class Identity(NamedTuple):
    file: str
    """For an earlier row, its file's present name: "" if the file is gone."""
    symbol: str
    digest: str


# Surest first, so that a copy or a namesake never takes the place of the original.
_KEYS: tuple[Callable[[Identity], Hashable], ...] = (
    lambda row: row,
    lambda row: (row.file, row.digest),
    lambda row: row.digest,
    lambda row: (row.file, row.symbol),
)


def pair_rows(earlier: Sequence[Identity], present: Sequence[Identity]) -> dict[int, int]:
    """Maps indexes in `present` to indexes in `earlier`. Each earlier row is used once; new rows are absent."""
    pairs: dict[int, int] = {}
    for key in _KEYS:
        pair_by(map(key, earlier), map(key, present), pairs)
    # A row that was edited while its file was renamed has only its name left.
    homeless = (row.symbol if not (row.file or row.symbol.endswith("<anonymous>")) else None for row in earlier)
    pair_by(homeless, (row.symbol for row in present), pairs)
    return pairs


def pair_by(earlier: Iterable[Hashable], present: Iterable[Hashable], pairs: dict[int, int]) -> None:
    """Adds to `pairs` the indexes of equal keys that are still free, in order."""
    taken = set(pairs.values())
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, key in enumerate(earlier):
        if index not in taken:
            waiting[key].append(index)
    for index, key in enumerate(present):
        if index not in pairs and (candidates := waiting.get(key)):
            pairs[index] = candidates.popleft()
