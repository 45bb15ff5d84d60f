"""How functions and findings have moved since the run before."""

from collections import Counter
from collections.abc import Iterator, Sequence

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
    rows, old = card.crap.worst, previous.crap.worst
    earlier = {name: old[index].effective_crap for name, index in _named(old)}
    before = {n: earlier.get(name) for name, n in _named(rows) if earlier.get(name) != rows[n].effective_crap}
    return Movement(
        before,
        [index for index, was in before.items() if _is_riskier(rows[index].effective_crap, was)],
        [index for index, was in before.items() if was is not None and rows[index].effective_crap < was],
        frozenset(found.id for found in card.findings).difference(found.id for found in previous.findings),
    )


def _is_riskier(now: float, was: float | None) -> bool:
    return band(now) != "low" if was is None else now > was


def _named(rows: Sequence[Row]) -> Iterator[tuple[tuple[str, str, int], int]]:
    """A name that shifted lines do not change, for each index. Namesakes are told apart by their order."""
    seen: Counter[tuple[str, str]] = Counter()
    for index in sorted(range(len(rows)), key=lambda index: rows[index].start_line):
        name = rows[index].file, rows[index].symbol
        seen[name] += 1
        yield (*name, seen[name]), index
