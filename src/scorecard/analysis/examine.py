"""Runs every engine on one project."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING

from scorecard.analysis import risk
from scorecard.analysis.assemble import Results
from scorecard.analysis.tools import Outcomes, open_tools
from scorecard.engines import ingest, secrets
from scorecard.engines.coverage import read_ahead
from scorecard.engines.crap import crap_check
from scorecard.engines.ratchet import with_allowances
from scorecard.engines.rows import Selection, select, syntax_check
from scorecard.engines.stages import count_tests, stage_check, without_echoes
from scorecard.engines.subject import Subject
from scorecard.model import NO_PROJECT, OTHER_LANGUAGE, Check, Finding
from scorecard.progress import Progress
from scorecard.rules import turned_off
from scorecard.run.stop import Stop
from scorecard.workspace.layout import Role
from scorecard.workspace.report_paths import PathMatcher
from scorecard.workspace.sources import LeftOut

if TYPE_CHECKING:
    from scorecard.engines.mutation.tally import Trial


@dataclass(frozen=True)
class Shared:
    """What is read once for the whole tree, as one project sees it."""

    scan: Callable[[], secrets.Scan]
    coverage: risk.Measured | None
    integrity: Callable[[Subject], Check]
    ingested: Sequence[Finding]
    mutants: "Trial | None" = None


def examine(subject: Subject, shared: Shared, stop: Stop, progress: Progress) -> Results:
    """The static engines run on this thread while the project's tools run on others."""
    config, results, supplied = subject.config, Results(), shared.coverage
    languages = {language for pack in subject.packs for language in pack.languages}
    paths = paths_to_score(subject, languages, results.left_out) if config.runs("complexity") else []
    with open_tools(subject, stop) as tools, ThreadPoolExecutor(1) as pool:
        subject = replace(subject, project_for=lambda pack: tools.project(pack, [], tools.host))
        try:
            running = pool.submit(tools.run, paths if config.runs("coverage") and not supplied else [], progress)
            selection = _read_code(subject, paths, results, progress)
            _record_secrets(subject, shared.scan(), results)
            results.checks.append(shared.integrity(subject))
            _review(subject, results, stop, progress)
            ahead = dict(takewhile(lambda _: not running.done(), read_ahead(subject.workspace.root, selection.files)))
            outcomes = running.result()
        except BaseException:
            stop.fire("interrupted")  # or an error or Ctrl-C here would wait for the tools
            raise
    _record_tools(subject, outcomes, results)
    results.checks.append(ingest.check(shared.ingested, results.checks))
    measured = supplied or risk.measured_by([stages["tests"] for stages in outcomes], config.runs("coverage"))
    results.rows, coverage_checks = risk.score(subject, selection, measured, ahead)
    results.checks += coverage_checks
    if config.mutation.mode != "off" or shared.mutants:
        _mutate(subject, results, shared.mutants, stop, progress)
    judge_rows(subject, results)
    return results


def _mutate(subject: Subject, results: Results, supplied: "Trial | None", stop: Stop, progress: Progress) -> None:
    from scorecard.analysis.mutation import in_chosen_rows, record_trial, try_mutants

    if subject.config.runs("mutation"):
        trial = (
            in_chosen_rows(supplied, subject, results) if supplied else try_mutants(subject, results, stop, progress)
        )
        record_trial(trial, subject, results)
    else:
        results.checks.append(turned_off("mutation"))


def judge_rows(subject: Subject, results: Results) -> None:
    if subject.baseline:
        files = set(subject.workspace.files)
        results.rows = with_allowances(results.rows, results.parsed.values(), subject.baseline, files)
    config = subject.config
    check = (not results.rows and _wrong_pack(subject)) or crap_check(results.rows, config)
    results.checks.append(check if config.runs("crap") else turned_off("crap"))


def _wrong_pack(subject: Subject) -> Check | None:
    """A `package.json` may only publish shell scripts or C. "No function to score" would hide that."""
    shipped = subject.inventory.shipped_languages()
    own = [language for pack in subject.packs for language in pack.languages]
    if not (own and shipped) or subject.inventory.paths(Role.SHIPPED, own):
        return None
    language = shipped.most_common(1)[0][0]
    return Check("crap", "skipped", f"the code is in {language}, which this pack does not score; add one with --pack")


def paths_to_parse(subject: Subject, scored: Sequence[str]) -> list[str]:
    """The baseline's files too, to tell a known row that moved from a copy of it."""
    known = {entry.file for entry in subject.baseline.functions} if subject.baseline else set()
    return sorted({*scored, *(source.path for source in subject.inventory.sources if source.path in known)})


def paths_to_score(subject: Subject, languages: Collection[str], left_out: LeftOut) -> list[str]:
    links = filter(subject.scope.holds, subject.workspace.unfollowed)
    left_out.add("link, submodule or nested repository", *filter(subject.workspace.owns, links))
    in_scope = [source for source in subject.inventory.sources if subject.scope.holds(source.path)]
    shipped = set(left_out.pick_sources(in_scope))
    wanted = [source for source in in_scope if source.path in shipped]
    stray = OTHER_LANGUAGE if languages else NO_PROJECT
    left_out.add(stray, *(other.path for other in wanted if other.language not in languages))
    return [source.path for source in wanted if source.language in languages]


def _read_code(subject: Subject, paths: Sequence[str], results: Results, progress: Progress) -> Selection:
    from scorecard.analysis.static import StaticRun  # only now, so that the tests need not wait for it

    static = StaticRun(subject)
    with progress("complexity"):
        results.parsed = facts = static.parse(paths_to_parse(subject, paths))
        selection = select([facts[path] for path in paths], subject, results.left_out)
    results.files = selection.files
    wanted = subject.config.runs("complexity")
    results.checks.append(syntax_check(selection.files) if wanted else turned_off("complexity"))
    results.checks += static.checks(facts, progress)
    return selection


def _record_secrets(subject: Subject, scan: secrets.Scan, results: Results) -> None:
    results.secrets = scan.values
    wanted = subject.config.runs("secrets")
    results.checks.append(Check("secrets", findings=tuple(scan.findings)) if wanted else turned_off("secrets"))


def _review(subject: Subject, results: Results, stop: Stop, progress: Progress) -> None:
    if subject.config.llm.enabled and subject.config.runs("llm"):
        from scorecard.engines.llm import review

        with progress("llm"):
            results.checks.append(review(subject, results.secrets, stop))


def _record_tools(subject: Subject, outcomes: Sequence[Outcomes], results: Results) -> None:
    paths = PathMatcher(subject.workspace.root, subject.workspace.files)
    for stages in outcomes:
        checks = {engine: stage_check(engine, outcome, paths) for engine, outcome in stages.items()}
        checks["lint"] = without_echoes(checks["lint"], checks["compile"])
        results.checks += checks.values()
        results.runs += [run for outcome in stages.values() for run in outcome.runs]
    results.tests = count_tests([stages["tests"] for stages in outcomes])
