"""Which files and findings a run is about."""

import os
from collections.abc import Sequence

from scorecard import model
from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.model import Finding
from scorecard.text import composed
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import Workspace, path_filter


class Scope:
    """The whole tree, unless `changes` or `paths` narrows it."""

    def __init__(
        self, workspace: Workspace, config: Config, changes: Changes | None = None, paths: Sequence[str] | None = None
    ) -> None:
        self.changes = changes
        self._owns = workspace.owns
        self._excluded = path_filter(config.scope.exclude)
        self._secrets_allowed = path_filter(config.secrets.allow_paths)
        self._files: frozenset[str] | None = None
        if changes:
            self._files = frozenset(changes.edited)
        elif paths is not None:
            self._files = frozenset(file for path in paths for file in _files_at(workspace, path))

    def for_project(self, workspace: Workspace, config: Config, prefix: str) -> "Scope":
        """The same scope, as a project at `prefix` sees it."""
        if self.changes and workspace.git:
            return Scope(workspace, config, Changes(workspace.git, self.changes.base) if prefix else self.changes)
        paths = self._files and [file.removeprefix(prefix) for file in self._files if file.startswith(prefix)]
        return Scope(workspace, config, paths=None if paths is None else list(paths))

    @property
    def is_whole(self) -> bool:
        return self._files is None

    def holds(self, file: str) -> bool:
        return self._files is None or file in self._files

    def keeps(self, finding: Finding) -> bool:
        if finding.file is None or finding.engine in ("compile", "tests", "spec", "integrity"):
            return True
        if finding.engine != "lint" and not self._owns(finding.file):  # a root's linter may cover its members
            return False
        hidden = self._secrets_allowed if finding.engine == "secrets" else self._excluded
        return not hidden(finding.file) and self.holds(finding.file) and self._is_on_a_change(finding)

    def summary(self) -> model.Scope:
        if self._files is None:
            return model.Scope()
        paths = tuple(sorted(self._files))
        return model.Scope("diff", self.changes.base, paths) if self.changes else model.Scope("paths", None, paths)

    def _is_on_a_change(self, finding: Finding) -> bool:
        # An edit can break another line's lint; CRAP and mutation have already picked the changed rows.
        if not self.changes or not finding.span or finding.engine in ("lint", "crap", "mutation"):
            return True
        return self.first_changed_line(finding) is not None

    def first_changed_line(self, finding: Finding) -> int | None:
        if not (self.changes and finding.file in self.changes.edited and finding.file and finding.span):
            return None
        lines = range(finding.span.start_line, finding.span.end_line + 1)
        return min(self.changes.changed_lines(finding.file).intersection(lines), default=None)


def _files_at(workspace: Workspace, path: str) -> list[str]:
    """The file at `path`, or the files under it. A name that is not there is an error, not an empty scope."""
    for spelling in (path, path.replace("\\", "/")):
        target = workspace.root / spelling
        name = os.path.relpath(os.path.realpath(target), workspace.root)
        if name.split("/")[0] == "..":
            raise ScorecardError(f"{path} is outside {workspace.root}. List only the project's own files.")
        if target.is_dir():
            return [file for file in workspace.files if name == "." or file.startswith(f"{name}/")]
        if target.exists():
            return [name]
    if respelt := [file for file in workspace.files if composed(file) == composed(path)]:
        return respelt
    if workspace.git and workspace.git.ask("log", "-1", "--format=%H", "--", f":(literal){path}"):
        return []  # lists made with `git diff --name-only` name deleted files too
    raise ScorecardError(f"there is no file {path} in {workspace.root}. Paths are relative to the analysed folder.")
