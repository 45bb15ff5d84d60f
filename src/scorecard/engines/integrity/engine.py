"""Judges a change once for the whole tree, since tests move between projects, and hands each project its findings."""

import threading
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from scorecard import config
from scorecard.config import Config, Table
from scorecard.engines.integrity.edits import read_edits
from scorecard.engines.integrity.policy import Policy
from scorecard.engines.integrity.suite import Suite
from scorecard.engines.integrity.suppression import new_suppressions
from scorecard.engines.integrity.weakened_tests import weakened_tests
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.model import Check, Finding
from scorecard.pack import Pack
from scorecard.rules import DEFAULT_GATES, turned_off
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import Workspace, path_filter
from scorecard.workspace.sources import Inventory

_NAME = "integrity"


class Integrity:
    def __init__(self, workspace: Workspace, changes: Changes, packs: Mapping[str, Sequence[Pack]]) -> None:
        """`packs` has each project's, by its folder with a closing `/`."""
        self._workspace, self._changes, self._packs = workspace, changes, packs
        self._judging = threading.Lock()
        self._judged: tuple[list[Finding], Callable[[str], bool]] | None = None

    def held_to_the_base(self, settings: Config, prefix: str) -> Config:
        """A change cannot excuse itself: turning this engine off, or no longer enforcing it, waits for the next one."""
        try:
            old, new = self._settings(prefix)
        except ScorecardError:
            return settings  # They were damaged at the base, so no gate ran there.
        if old.get("engines", {}).get(_NAME, True) and not new.get("engines", {}).get(_NAME, True):
            settings = replace(settings, engines=settings.engines | {_NAME: True})
        if _NAME in old.get("gates", {}).get("fail_on", ()):
            listed = DEFAULT_GATES if settings.gates.fail_on is None else settings.gates.fail_on
            settings = replace(settings, gates=replace(settings.gates, fail_on=(*listed, _NAME)))
        return settings

    def check(self, subject: Subject, prefix: str) -> Check:
        """The scope lets these findings through, so those in files that were already excluded are dropped here."""
        if not subject.config.runs(_NAME):
            return turned_off(_NAME)
        with self._judging:
            findings, newly_excluded = self._judged = self._judged or self._judge()
        excluded, own = path_filter(subject.config.scope.exclude), []
        for found in findings:
            path = found.file or ""
            file = path.removeprefix(prefix)
            hidden = excluded(file) and not newly_excluded(path) and found.rule != "integrity.policy"
            if path.startswith(prefix) and subject.workspace.owns(file) and not hidden:
                own.append(replace(found, file=file))
        return Check(_NAME, findings=tuple(own))

    def _judge(self) -> tuple[list[Finding], Callable[[str], bool]]:
        edits, inventory = read_edits(self._workspace, self._changes), Inventory(self._workspace, config.Scope())
        policy, suite = Policy(self._workspace, inventory, self._packs, edits), Suite(self._workspace, inventory, edits)
        return [*policy.findings(), *weakened_tests(suite, edits), *new_suppressions(edits)], policy.newly_excluded()

    def _settings(self, prefix: str) -> tuple[Table, Table]:
        """A project's, at the base and now, from its own file and those above it."""
        old: Table = {}
        new: Table = {}
        for path in (folder + config.FILE_NAME for folder in sorted({"", *self._packs}) if prefix.startswith(folder)):
            file = self._workspace.root / path
            now = config.read_table(file) if file.is_file() else {}
            changed = [change for change in self._changes.files if path in (change.path, change.old_path)]
            then = config.parse_table(self._changes.old_contents(changed).get(path, b""), path) if changed else now
            old, new = config.overlay(old, then), config.overlay(new, now)
        return old, new
