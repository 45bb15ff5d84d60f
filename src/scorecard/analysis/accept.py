"""Writes the baseline from a fresh analysis."""

from msgspec import Struct
from msgspec.structs import replace

from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.baseline import Baseline, load_baseline, save_baseline
from scorecard.config import Config
from scorecard.engines.ratchet import next_baseline
from scorecard.errors import ScorecardError
from scorecard.model import Scorecard
from scorecard.progress import Progress

_EMPTY = Baseline((), ())


class Accepted(Struct, frozen=True):
    before: Baseline
    after: Baseline
    card: Scorecard


def accept_debt(request: Request, config: Config, progress: Progress, *, only_tighten: bool) -> Accepted:
    path = request.baseline_path
    before = load_baseline(path)
    if before is None and only_tighten:
        raise ScorecardError(f"there is no {path} to prune. Run `sc baseline` to write one.")
    card = analyze(request if before else replace(request, baseline=None), config, progress)
    if obstacle := _why_coverage_is_unknown(card):
        raise ScorecardError(f"no baseline was written, as it would record tested code as untested:\n{obstacle}")
    after = next_baseline(card, before or _EMPTY, config, only_tighten=only_tighten)
    save_baseline(path, after)
    return Accepted(before or _EMPTY, after, card)


def _why_coverage_is_unknown(card: Scorecard) -> str | None:
    for finding in card.findings:
        if finding.rule == "engine.unavailable" and finding.engine in ("tests", "coverage"):
            return f"{finding.message}. {finding.suggested_action}"
    rules = {finding.rule for finding in card.findings}
    if "coverage.missing" in rules and rules & {"compile.error", "compile.failed", "test.failed"}:
        return "the build or the tests failed before any coverage was recorded. Fix what `sc analyze` reports."
    return None
