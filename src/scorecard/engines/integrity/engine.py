"""Joins the integrity rules to the pipeline."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorecard import config
from scorecard.config import Config
from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.errors import ScorecardError
from scorecard.model import Check
from scorecard.rules import DEFAULT_GATES
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import Workspace, path_filter

NAME = "integrity"


def as_at_the_base(settings: Config, workspace: Workspace, changes: Changes | None) -> Config:
    """A change cannot excuse itself: if it turns this engine off or stops enforcing it, that waits for the next one."""
    edits = [c for c in changes.files if config.FILE_NAME in (c.path, c.old_path)] if changes else []
    if not changes or not edits:
        return settings
    file = workspace.root / config.FILE_NAME
    try:
        old = config.parse_table(changes.old_contents(edits).get(config.FILE_NAME, b""), config.FILE_NAME)
        new = config.read_table(file) if file.is_file() else {}
    except ScorecardError:
        return settings
    if old.get("engines", {}).get(NAME, True) and not new.get("engines", {}).get(NAME, True):
        settings = replace(settings, engines=settings.engines | {NAME: True})
    if NAME in old.get("gates", {}).get("fail_on", ()):
        listed = DEFAULT_GATES if settings.gates.fail_on is None else settings.gates.fail_on
        settings = replace(settings, gates=replace(settings.gates, fail_on=(*listed, NAME)))
    return settings


def _run(subject: Subject, facts: Facts) -> Sequence[Check]:
    """The scope lets these findings through, so what was excluded before the change is dropped here."""
    from scorecard.engines.integrity.edits import read_edits
    from scorecard.engines.integrity.policy import looser_policy, newly_excluded
    from scorecard.engines.integrity.suite import Suite
    from scorecard.engines.integrity.suppression import new_suppressions
    from scorecard.engines.integrity.weakened_tests import weakened_tests

    edits = read_edits(subject.workspace, subject.scope.changes) if subject.scope.changes else []
    excluded, only_now = path_filter(subject.config.scope.exclude), newly_excluded(edits)
    in_code = [*weakened_tests(Suite(subject, edits), edits), *new_suppressions(edits)]
    kept = [found for found in in_code if not excluded(found.file or "") or only_now(found.file or "")]
    return [Check(NAME, findings=(*looser_policy(subject, edits), *kept))]


ENGINE = StaticEngine([NAME], _run, idle=lambda subject: None if subject.scope.changes else "needs --diff")
