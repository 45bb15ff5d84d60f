"""Picks, from a scorecard, the findings that the agent has to answer for."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace

from scorecard.agent.hooks.base import as_commit, with_entries
from scorecard.analysis.identify import fingerprinted
from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.analysis.tree import request_baseline
from scorecard.config import Config
from scorecard.engines import ingest, ratchet
from scorecard.engines.secrets import Masker
from scorecard.errors import ScorecardError
from scorecard.model import Check, Finding, Scorecard
from scorecard.report.view import worst_first
from scorecard.rules import ENGINES, rule_for
from scorecard.store import LAST_SCORECARD, Store
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import path_filter
from scorecard.workspace.git import Git
from scorecard.workspace.scratch import git_top


def failures(card: Scorecard, request: Request, config: Config, changes: Changes) -> tuple[list[Finding], list[str]]:
    """The findings that fail the change, and the reasons of the failed gates that have none."""
    gates = {gate.id: gate.reason for gate in card.gates if gate.enforced and gate.status == "fail"}
    if card.verdict == "fail" and not gates:  # the tests were blocked by a build that is not enforced
        gates = {"types": "the build failed, so no test ran"}
    found = [each for each in worst_first(card) if each.severity != "note" and _gate_of(each) in gates]
    bare = [f"{gate}: {gates[gate]}" for gate in sorted(gates.keys() - map(_gate_of, found))]
    return [*_without_old_lint(found, card, request, config, changes), *_scanner_errors(card, request, config)], bare


def _gate_of(found: Finding) -> str | None:
    rule = rule_for(found.rule)
    return rule.gate if rule and found.engine != ingest.ENGINE else None


def _scanner_errors(card: Scorecard, request: Request, config: Config) -> list[Finding]:
    """Anywhere in a changed file. The scorecard has only those on changed lines."""
    masker, excluded = Masker((), {}), path_filter(config.scope.exclude)
    stored = [each for each in ingest.still_true(request.path, request.path) if each.file in card.scope.paths]
    checks = fingerprinted([Check(ingest.ENGINE, findings=masker.deep(tuple(stored)))], request.path, masker)
    if baseline := request_baseline(request):
        checks = ratchet.with_known_findings(checks, baseline)
    found = ingest.distinct([*checks[0].findings, *(each for each in card.findings if each.engine == ingest.ENGINE)])
    return [each for each in found if each.severity == "error" and not excluded(each.file or "")]


def _without_old_lint(
    found: Sequence[Finding], card: Scorecard, request: Request, config: Config, changes: Changes
) -> list[Finding]:
    """An edit can break another line's lint, so only linting the base tells what was there before."""
    doubtful = [each for each in found if each.engine == "lint" and _is_on_an_old_line(each, changes)]
    if not doubtful:
        return list(found)
    before = _lint_at_base(request, config, {str(changes.edited[str(each.file)].old_path) for each in doubtful})
    Store(request.path).remember(LAST_SCORECARD, card)
    old = set()
    for each in doubtful:
        if before[each.fingerprint]:
            before[each.fingerprint] -= 1
            old.add(each.id)
    return [each for each in found if each.id not in old]


def _is_on_an_old_line(found: Finding, changes: Changes) -> bool:
    change = changes.edited.get(found.file or "")
    if not (change and change.path and change.old_path and found.span):
        return False
    return found.span.start_line not in changes.changed_lines(change.path)


def _lint_at_base(request: Request, config: Config, files: Collection[str]) -> Counter[str]:
    """Fingerprints. If the linter cannot run there, nothing is known to be old."""
    top, engines = git_top(Git(request.path)), {engine: engine == "lint" for engine in ENGINES}
    with suppress(ScorecardError):
        git, base = Git(top), str(request.diff)
        without = with_entries(git, base, [("0", base, str((request.path / f).relative_to(top))) for f in files])
        earlier = replace(request, diff=without, diff_head=as_commit(git, base), flags={"engines": engines})
        card = analyze(earlier, replace(config, engines=engines))
        return Counter(found.fingerprint for found in card.findings if found.rule == "lint.failed")
    return Counter()
