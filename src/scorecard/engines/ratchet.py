"""Holds a run against the baseline: what it knows becomes a note, unless it got worse."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from scorecard.baseline import Baseline, KnownFinding, KnownRow
from scorecard.config import Config
from scorecard.engines.crap import Scored
from scorecard.engines.lineage import Identity, pair_rows
from scorecard.facts import FileFacts
from scorecard.model import BaselineState, Check, Finding, Scorecard
from scorecard.rules import as_known, rule_for
from scorecard.workspace.files import Workspace

_NEVER_ACCEPTED = frozenset({"compile", "tests", "secrets", "coverage", "integrity", "spec", "llm"})


def with_allowances(
    rows: Sequence[Scored], parsed: Iterable[FileFacts], baseline: Baseline, files: Collection[str]
) -> list[Scored]:
    """Gives each known row the CRAP that the baseline allows it.

    `parsed` also has the rows that are out of scope or pass, so that a copy or a namesake cannot take their entry.
    """
    scored_at = {(scored.row.file, scored.row.start_line, scored.digest): n for n, scored in enumerate(rows)}
    present = [
        (Identity(facts.path, row.symbol, row.digest), scored_at.get((facts.path, row.start_line, row.digest)))
        for facts in parsed
        for row in facts.functions
    ]
    present += [(Identity("", s.row.symbol, s.digest), n) for n, s in enumerate(rows) if not s.row.file]
    # Edited namesakes pair in order, so the riskiest meet on both sides.
    present.sort(key=lambda entry: 0 if entry[1] is None else -rows[entry[1]].row.effective_crap)
    known = sorted(baseline.functions, key=lambda entry: -entry.crap)
    earlier = [Identity(entry.file if entry.file in files else "", entry.symbol, entry.fingerprint) for entry in known]
    pairs = pair_rows(earlier, [identity for identity, _ in present])
    allowed = {present[now][1]: known[then].crap for now, then in pairs.items()}
    return [scored._replace(allowed=allowed[n]) if n in allowed else scored for n, scored in enumerate(rows)]


def with_known_findings(checks: Sequence[Check], baseline: Baseline) -> list[Check]:
    """For findings other than CRAP's. The fingerprint stands in for the name too: an edited line is a new finding."""
    found = [finding for check in checks for finding in check.findings if _is_listed_as_finding(finding)]
    pairs = pair_rows(
        [Identity(entry.file, entry.fingerprint, entry.fingerprint) for entry in baseline.findings],
        [Identity(finding.file or "", finding.fingerprint, finding.fingerprint) for finding in found],
    )
    known = {id(found[index]) for index in pairs}
    return [
        replace(check, findings=tuple(as_known(item) if id(item) in known else item for item in check.findings))
        for check in checks
    ]


def progress(baseline: Baseline, card: Scorecard, config: Config, whole: bool) -> BaselineState:
    """What is fixed can be told only from the `whole` tree."""
    left = next_baseline(card, baseline, config, only_tighten=True)
    fixed = len(baseline.functions) + len(baseline.findings) - len(left.functions) - len(left.findings)
    return standing(card.findings, fixed if whole else None)


def standing(findings: Sequence[Finding], fixed: int | None) -> BaselineState:
    new = sum(_is_acceptable(finding) and not finding.known for finding in findings)
    return BaselineState(known=sum(finding.known for finding in findings), new=new, fixed=fixed)


def project_baseline(baseline: Baseline, prefix: str, project: Workspace, whole: Workspace) -> Baseline:
    """The entries of the project at `prefix`, and those whose file is gone: it may have been moved there."""
    files = set(whole.files)

    def name(file: str) -> str | None:
        if file not in files:
            return ""
        return file.removeprefix(prefix) if file.startswith(prefix) else None

    rows = [replace(row, file=file) for row in baseline.functions if (file := name(row.file)) is not None]
    found = [replace(entry, file=file) for entry in baseline.findings if (file := name(entry.file)) is not None]
    return Baseline(tuple(row for row in rows if project.owns(row.file)), tuple(found))


def next_baseline(card: Scorecard, old: Baseline, config: Config, *, only_tighten: bool) -> Baseline:
    """An engine that did not run has shown nothing to be fixed, so its old entries stay."""
    listed = list(filter(_is_listed_as_finding, card.findings))
    others = [KnownFinding(f.file or "", f.rule, f.fingerprint) for f in listed if f.known or not only_tighten]
    ran = {*card.engines_run, *(finding.engine for finding in listed)}
    if (config.mutation.mode, card.mutation.status, card.part) != ("full", "ran", None):
        ran.discard("mutation")  # Some mutants were not tried.
    unseen = [
        entry for entry in (Counter(old.findings) - Counter(others)).elements() if _engine_of(entry.rule) not in ran
    ]
    rows = _rows(card.findings, only_tighten) if "crap" in ran else old.functions
    return Baseline(_with_unmutated(rows, old, unseen), (*others, *unseen))


def _with_unmutated(rows: Sequence[KnownRow], old: Baseline, unseen: Sequence[KnownFinding]) -> tuple[KnownRow, ...]:
    """A row may owe its allowance to a survivor that this run did not try."""
    files = {entry.file for entry in unseen if entry.rule == "mutation.survivor"}
    scores = {(row.file, row.symbol): row.crap for row in sorted(rows, key=lambda row: row.crap)}
    kept = [row for row in old.functions if row.file in files and row.crap > scores.get((row.file, row.symbol), 0)]
    names = {(row.file, row.symbol) for row in kept}
    return (*kept, *(row for row in rows if (row.file, row.symbol) not in names))


def _rows(findings: Sequence[Finding], only_tighten: bool) -> tuple[KnownRow, ...]:
    by_row = {(f.file, f.span, f.symbol, f.fingerprint): f for f in findings if f.engine == "crap"}
    return tuple(
        KnownRow(finding.file or "", finding.symbol or "", finding.fingerprint, _allowance(finding, only_tighten))
        for finding in by_row.values()
        if "baseline_crap" in finding.evidence or not only_tighten
    )


def _allowance(finding: Finding, only_tighten: bool) -> float:
    crap: float = finding.evidence["crap"]
    return min(crap, finding.evidence["baseline_crap"]) if only_tighten else crap


def _engine_of(rule_id: str) -> str:
    rule = rule_for(rule_id)
    return rule.engine if rule else "ingest"


def _is_listed_as_finding(finding: Finding) -> bool:
    return finding.engine != "crap" and _is_acceptable(finding)


def _is_acceptable(finding: Finding) -> bool:
    """A failure with no place is never accepted: it would hide every later failure of that command."""
    placed = finding.file is not None or finding.engine == "crap"
    return placed and finding.engine not in _NEVER_ACCEPTED and (finding.known or finding.severity != "note")
