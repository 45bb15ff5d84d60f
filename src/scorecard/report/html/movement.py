"""How functions and findings have moved since the run before."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

from scorecard.formula import band
from scorecard.model import Row, Scorecard
from scorecard.report.changes import comparable


class Movement(Struct, frozen=True):
    before: dict[int, float | None] = {}
    """For each row whose score is not what it was, the earlier one; None if the function is new."""
    riskier: Sequence[int] = ()
    """A new function counts unless its score is low."""
    safer: Sequence[int] = ()
    new_findings: frozenset[str] = frozenset()


def movement(card: Scorecard, previous: Scorecard | None) -> Movement:
    if previous is None or not comparable(card, previous):
        return Movement()
    rows = card.crap.worst
    before = _earlier_scores(rows, previous.crap.worst)
    return Movement(
        before,
        [index for index, was in before.items() if _is_riskier(rows[index].effective_crap, was)],
        [index for index, was in before.items() if rows[index].effective_crap < (was or 0)],
        frozenset(found.id for found in card.findings).difference(found.id for found in previous.findings),
    )


def _earlier_scores(rows: Sequence[Row], old: Sequence[Row]) -> dict[int, float | None]:
    earlier = {name: old[index].effective_crap for name, index in _named(old)}
    return {n: was for name, n in _named(rows) if (was := earlier.get(name)) != rows[n].effective_crap}


def _is_riskier(now: float, was: float | None) -> bool:
    return band(now) != "low" if was is None else now > was


def _named(rows: Sequence[Row]) -> Iterator[tuple[Hashable, int]]:
    """A name that shifted lines do not change, for each index. Namesakes are told apart by their order."""
    seen: dict[tuple[str, str], int] = {}
    for index in sorted(range(len(rows)), key=lambda index: rows[index].start_line):
        name = rows[index].file, rows[index].symbol
        seen[name] = order = seen.get(name, 0) + 1
        yield (name, order), index
