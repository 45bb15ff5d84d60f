"""Finds what became of each thing at the base, so that moving, renaming or editing it is not losing it."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import TypeVar

from scorecard.engines.lineage import pair_by

T = TypeVar("T")


def pair(
    old: Sequence[T], new: Sequence[T], keys: Iterable[Callable[[T], object]], likeness: Callable[[T, T], float]
) -> dict[int, int]:
    """Maps indexes in `new` to indexes in `old`: by each key in turn, then the likest first. 0 is not alike."""
    pairs: dict[int, int] = {}
    for key in keys:
        pair_by(map(key, old), map(key, new), pairs)
    unclaimed, unpaired = set(range(len(old))).difference(pairs.values()), set(range(len(new))).difference(pairs)
    scores = ((likeness(old[then], new[now]), then, now) for then in unclaimed for now in unpaired)
    for _, then, now in sorted((-score, then, now) for score, then, now in scores if score):
        if then in unclaimed and now not in pairs:
            unclaimed.remove(then)
            pairs[now] = then
    return pairs


def overlap(words: Set[str], others: Set[str]) -> float:
    """The share of `words` that `others` has too."""
    return len(words & others) / len(words) if words else 0.0
