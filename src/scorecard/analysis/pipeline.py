"""One analysis, from the request to the scorecard."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from scorecard import history, registry
from scorecard.analysis import risk
from scorecard.analysis.assemble import Results, assemble
from scorecard.analysis.request import Request
from scorecard.analysis.static import StaticRun
from scorecard.analysis.supplied import read_supplied
from scorecard.analysis.target import git_state, open_target
from scorecard.analysis.tools import Outcomes, open_tools
from scorecard.baseline import Baseline, load_baseline
from scorecard.config import Config
from scorecard.engines import secrets
from scorecard.engines.crap import crap_check
from scorecard.engines.ratchet import with_allowances
from scorecard.engines.rows import Selection, select, syntax_check
from scorecard.engines.stages import count_tests, stage_check, without_echoes
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.model import Check, Scorecard
from scorecard.progress import Progress, silent
from scorecard.rules import turned_off
from scorecard.run.stop import Stop
from scorecard.store import LAST_SCORECARD, Store
from scorecard.workspace.files import Workspace
from scorecard.workspace.report_paths import PathMatcher
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory, LeftOut


def analyze(request: Request, config: Config, progress: Progress = silent) -> Scorecard:
    results = Results()
    with Stop().child(request.budget_seconds) as stop, open_target(request, config) as (workspace, scope):
        subject = prepare(workspace, scope, config)
        subject = replace(subject, baseline=request_baseline(request))
        results.git = git_state(workspace)
        _examine(request, subject, results, stop, progress)
        card = assemble(request, subject, results)
    Store(request.path).remember(LAST_SCORECARD, card)
    if scope.is_whole and card.verdict != "error":
        history.record(request.path, config, card)
    return card


def prepare(workspace: Workspace, scope: Scope, config: Config) -> Subject:
    inventory = Inventory(workspace, config.scope)
    installed = registry.installed_packs(workspace.root)
    if config.pack is None:
        packs = [registry.detect_pack(workspace.root, inventory, installed)]
    else:
        packs = registry.named_packs(config.pack, installed)
    if any(pack.scripts_ship for pack in packs):
        inventory = Inventory(workspace, config.scope, scripts_ship=True)
    return Subject(workspace, config, inventory, scope, packs)


def _examine(request: Request, subject: Subject, results: Results, stop: Stop, progress: Progress) -> None:
    """The static engines run on this thread while the project's tools run on others."""
    config = subject.config
    languages = {language for pack in subject.packs for language in pack.languages}
    paths = paths_to_score(subject, languages, results.left_out) if config.runs("complexity") else []
    supplied = read_supplied(request.coverage, subject) if request.coverage else None
    with open_tools(subject, stop) as tools, ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(tools.run, paths if config.runs("coverage") and not supplied else [], progress)
            selection = _read_code(subject, paths, results, progress)
            _scan_secrets(subject, results, progress)
            outcomes = running.result()
        except BaseException:
            stop.fire("interrupted")  # or an error or Ctrl-C here would wait for the tools
            raise
    _record_tools(subject, outcomes, results)
    measured = supplied or risk.measured_by([stages["tests"] for stages in outcomes], config.runs("coverage"))
    results.rows, coverage_checks = risk.score(subject, selection, measured)
    results.checks += coverage_checks
    judge_rows(subject, results)


def judge_rows(subject: Subject, results: Results) -> None:
    if subject.baseline:
        files = set(subject.workspace.files)
        results.rows = with_allowances(results.rows, results.parsed.values(), subject.baseline, files)
    config = subject.config
    results.checks.append(crap_check(results.rows, config) if config.runs("crap") else turned_off("crap"))


def request_baseline(request: Request) -> Baseline | None:
    baseline = load_baseline(request.baseline_path)
    if baseline is None and request.baseline:
        raise ScorecardError(f"--baseline: there is no file {request.baseline}. Write it with `sc baseline`.")
    return baseline


def paths_to_parse(subject: Subject, scored: Sequence[str]) -> list[str]:
    """The baseline's files too, to tell a known row that moved from a copy of it."""
    known = {entry.file for entry in subject.baseline.functions} if subject.baseline else set()
    return sorted({*scored, *(source.path for source in subject.inventory.sources if source.path in known)})


def paths_to_score(subject: Subject, languages: Collection[str], left_out: LeftOut) -> list[str]:
    left_out.add("link, submodule or nested repository", *filter(subject.scope.holds, subject.workspace.unfollowed))
    in_scope = [source for source in subject.inventory.sources if subject.scope.holds(source.path)]
    left_out.add("in another pack's language", *(other.path for other in in_scope if other.language not in languages))
    return list(left_out.pick_sources([source for source in in_scope if source.language in languages]))


def _read_code(subject: Subject, paths: Sequence[str], results: Results, progress: Progress) -> Selection:
    static = StaticRun(subject)
    with progress("complexity"):
        results.parsed = facts = static.parse(paths_to_parse(subject, paths))
        selection = select([facts[path] for path in paths], subject, results.left_out)
    results.files = selection.files
    wanted = subject.config.runs("complexity")
    results.checks.append(syntax_check(selection.files) if wanted else turned_off("complexity"))
    results.checks += static.checks(facts, progress)
    return selection


def _scan_secrets(subject: Subject, results: Results, progress: Progress) -> None:
    """The whole tree, whatever the scope and even with the engine off: a tool may print any file's secret."""
    with progress("secrets"):
        scan = secrets.scan(subject.workspace.root, subject.workspace.files)
    results.secrets = scan.values
    wanted = subject.config.runs("secrets")
    results.checks.append(Check("secrets", findings=tuple(scan.findings)) if wanted else turned_off("secrets"))


def _record_tools(subject: Subject, outcomes: Sequence[Outcomes], results: Results) -> None:
    paths = PathMatcher(subject.workspace.root, subject.workspace.files)
    for stages in outcomes:
        checks = {engine: stage_check(engine, outcome, paths) for engine, outcome in stages.items()}
        checks["lint"] = without_echoes(checks["lint"], checks["compile"])
        results.checks += checks.values()
        results.runs += [run for outcome in stages.values() for run in outcome.runs]
    results.tests = count_tests([stages["tests"] for stages in outcomes])
