"""Joins the scorecards of sub-projects or of mutation shards into the one that a single run would give."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from scorecard import scoring
from scorecard.analysis.assemble import ran_and_skipped, riskiest_first
from scorecard.analysis.identify import identified
from scorecard.engines.mutation.tally import summed
from scorecard.engines.ratchet import standing
from scorecard.model import (
    MUTANT_WORDS,
    CrapTable,
    Dimension,
    Finding,
    Gate,
    Limits,
    Metrics,
    Mutation,
    ProjectResult,
    Ratings,
    Row,
    Scorecard,
    TestCounts,
    Verdict,
)
from scorecard.rules import DIMENSIONS, GATES

T = TypeVar("T")

_BETWEEN_PROJECTS = " · "
_VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "error")
_STATUSES = ("skipped", "pass", "unavailable", "fail")
"""Mildest first. A project with nothing to check does not hide that the others passed."""


def seen_from_root(card: Scorecard, name: str, path: str) -> Scorecard:
    """A project's scorecard as one of the whole repository, with that project alone in it."""
    prefix = "" if path == "." else f"{path}/"
    project = ProjectResult(name, path, card.pack or "", card.verdict, card.gates, card.scores, card.metrics)
    findings = (replace(f, file=f.file and prefix + f.file, project=path) for f in card.findings)
    rows = tuple(replace(row, file=prefix + row.file) for row in card.crap.worst)
    return replace(
        card,
        gates=tuple(replace(gate, reason=gate.reason and f"{name}: {gate.reason}") for gate in card.gates),
        crap=replace(card.crap, worst=rows, digests={prefix + file: own for file, own in card.crap.digests.items()}),
        findings=identified(findings),
        runs=tuple(replace(run, project=path) for run in card.runs),
        left_out={reason: tuple(prefix + item for item in names) for reason, names in card.left_out.items()},
        projects=(project,) if card.pack else (),
        part=card.part and replace(card.part, limits={path: card.part.limits["."]}),
    )


def merge(cards: Sequence[Scorecard], minutes_per_line: float) -> Scorecard:
    findings = _findings(cards)
    projects = _projects(cards, findings)
    metrics = _metrics(cards, projects, findings)
    by_project = _grouped(findings, lambda finding: finding.project) or [[]]
    ran, skipped = ran_and_skipped(set(chain.from_iterable(card.engines_run for card in cards)))
    return replace(
        cards[0],
        pack=_packs(cards),
        verdict=_worst_verdict(cards),
        gates=worst_gates(chain.from_iterable(card.gates for card in cards)),
        scores=_lowest_scores(by_project),
        ratings=_ratings(by_project, {p.path: p.metrics.loc for p in projects}, metrics.loc, minutes_per_line),
        metrics=metrics,
        crap=_crap_table(cards),
        mutation=_mutation(cards),
        findings=findings,
        engines_run=ran,
        engines_skipped=skipped,
        duration_ms=max(card.duration_ms for card in cards),
        runs=tuple(chain.from_iterable(card.runs for card in cards)),
        baseline=standing(findings, None) if any(card.baseline for card in cards) else None,
        left_out=_left_out(cards),
        projects=projects,
        part=None,
    )


def _findings(cards: Sequence[Scorecard]) -> tuple[Finding, ...]:
    found = (finding for card in cards for finding in card.findings)
    return identified(max(same, key=_weight) for same in _grouped(found, _sameness))


def _projects(cards: Sequence[Scorecard], findings: Sequence[Finding]) -> tuple[ProjectResult, ...]:
    results = sorted((project for card in cards for project in card.projects), key=attrgetter("path"))
    return tuple(_project(shards, findings) for shards in _grouped(results, attrgetter("path")))


def _metrics(cards: Sequence[Scorecard], projects: Sequence[ProjectResult], findings: Sequence[Finding]) -> Metrics:
    if projects:
        return _total([project.metrics for project in projects])
    return _shared([card.metrics for card in cards], findings)


def _packs(cards: Sequence[Scorecard]) -> str | None:
    return ",".join(sorted({name for card in cards if card.pack for name in card.pack.split(",")})) or None


def _worst_verdict(judged: Sequence[Scorecard | ProjectResult]) -> Verdict:
    return max((one.verdict for one in judged), key=_VERDICTS.index)


def _lowest_scores(by_project: Sequence[Sequence[Finding]]) -> dict[Dimension, float]:
    scored = [scoring.scores(own) for own in by_project]
    return {name: min(scores[name] for scores in scored) for name in DIMENSIONS}


def _crap_table(cards: Sequence[Scorecard]) -> CrapTable:
    digests = dict(sorted(pair for card in cards for pair in card.crap.digests.items()))
    return replace(cards[0].crap, worst=riskiest_first(_rows(cards)), digests=digests)


def shard_limits(cards: Iterable[Scorecard]) -> dict[str, Limits]:
    return {path: limits for card in cards if card.part for path, limits in card.part.limits.items()}


def _rows(cards: Sequence[Scorecard]) -> list[Row]:
    """Each row as its worst shard saw it. Twins, such as two lambdas on one line, stay two."""
    numbered = [
        (number, row)
        for card in cards
        for twins in _grouped(card.crap.worst, _unmutated)
        for number, row in enumerate(twins)
    ]
    across_shards = _grouped(numbered, lambda pair: (pair[0], _unmutated(pair[1])))
    return [max((row for _, row in same), key=lambda row: row.effective_crap) for same in across_shards]


def _unmutated(row: Row) -> Row:
    return replace(row, effective_crap=0, band="low")


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _sameness(finding: Finding) -> Hashable:
    """Ids count namesakes, and shards differ in which survivors and which raised rows they see."""
    if finding.rule in ("mutation.survivor", "crap.over_threshold"):
        return finding.rule, finding.file, finding.span, finding.symbol, finding.fingerprint
    return finding.id


def _weight(finding: Finding) -> tuple[bool, float]:
    """Of one finding as several shards saw it: only the shard with the survivor raised its CRAP."""
    return not finding.known, finding.evidence.get("crap", 0)


def worst_gates(gates: Iterable[Gate]) -> tuple[Gate, ...]:
    worst = [_worst_gate(same) for same in _grouped(gates, lambda gate: gate.id)]
    return tuple(sorted(worst, key=lambda gate: list(GATES).index(gate.id)))


def _worst_gate(same: Sequence[Gate]) -> Gate:
    worst = max(same, key=lambda gate: (_STATUSES.index(gate.status), gate.enforced))
    said = (gate.reason for gate in same if gate.status == worst.status and gate.reason)
    reasons = sorted({reason for joined in said for reason in joined.split(_BETWEEN_PROJECTS)})
    causes = {reason.partition(": ")[2] or reason for reason in reasons}
    if len(reasons) > 1 and len(causes) == 1 and worst.status == "skipped":
        return replace(worst, reason=causes.pop())
    others = [f"and {len(reasons) - 3} more"] * (len(reasons) > 3)
    return replace(worst, reason=_BETWEEN_PROJECTS.join(reasons[:3] + others) or None)


def _project(shards: Sequence[ProjectResult], findings: Sequence[Finding]) -> ProjectResult:
    if len(shards) == 1:
        return shards[0]
    own = [finding for finding in findings if finding.project == shards[0].path]
    return replace(
        shards[0],
        verdict=_worst_verdict(shards),
        gates=worst_gates(gate for shard in shards for gate in shard.gates),
        scores=scoring.scores(own),
        metrics=_shared([shard.metrics for shard in shards], own),
    )


def _shared(shards: Sequence[Metrics], findings: Sequence[Finding]) -> Metrics:
    """Shards measure the same code, and differ only in which rows have survivors."""
    over = sum(finding.rule == "crap.over_threshold" for finding in findings)
    return replace(
        shards[0],
        crap_max=max(shard.crap_max for shard in shards),
        crap_over_threshold=max(over, *(shard.crap_over_threshold for shard in shards)),
    )


def _total(parts: Sequence[Metrics]) -> Metrics:
    names = ("files", "loc", "functions", "lines_covered", "lines_executable", "crap_over_threshold")
    sums = {name: sum(getattr(part, name) for part in parts) for name in names}
    tests = (sum(getattr(part.tests, name) for part in parts) for name in TestCounts.__struct_fields__)
    return Metrics(
        **sums,
        coverage=round(sums["lines_covered"] / sums["lines_executable"], 4) if sums["lines_executable"] else None,
        crap_max=max(part.crap_max for part in parts),
        tests=TestCounts(*tests),
    )


def _ratings(by_project: Sequence[Sequence[Finding]], locs: dict[str, int], loc: int, minutes: float) -> Ratings:
    """The worst of each rating among the projects."""
    rated = [scoring.ratings(own, locs.get(own[0].project or "", loc) if own else loc, minutes) for own in by_project]
    return Ratings(**{name: max(getattr(one, name) for one in rated) for name in Ratings.__struct_fields__})


def _mutation(cards: Sequence[Scorecard]) -> Mutation:
    return summed(Counter({name: sum(getattr(card.mutation, name) for card in cards) for name in MUTANT_WORDS}))


def _left_out(cards: Sequence[Scorecard]) -> dict[str, tuple[str, ...]]:
    reasons = sorted({reason for card in cards for reason in card.left_out})
    return {r: tuple(sorted({name for card in cards for name in card.left_out.get(r, ())})) for r in reasons}
