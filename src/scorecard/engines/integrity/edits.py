"""The changed files that integrity judges, each as it was and as it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorecard.facts import FileFacts
from scorecard.languages import language_of, language_of_script
from scorecard.syntax import parse_blobs
from scorecard.workspace.changes import Changes, FileChange
from scorecard.workspace.files import Workspace
from scorecard.workspace.layout import Layout, Role

_SAMPLES = re.compile(r"(?:^|/)(?:_*fixtures?_*|testdata|__snapshots__)/")
_WANT = ("comments", "annotations", "routines")
_MOST_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Version:
    path: str
    role: Role
    data: bytes
    facts: FileFacts


@dataclass(frozen=True)
class Edit:
    old: Version | None
    new: Version | None

    @property
    def path(self) -> str:
        """The present one, unless the file is gone."""
        return next(version.path for version in (self.new, self.old) if version)


def read_edits(workspace: Workspace, changes: Changes) -> list[Edit]:
    """Without dependencies, build output and the sample files that tests read."""
    layout = Layout([*workspace.files, *(change.old_path for change in changes.files if change.old_path)])

    def is_own(path: str | None) -> bool:
        return path is not None and layout.role(path) is not Role.FOREIGN and not is_sample(path)

    present = set(workspace.files)
    old = _versions(changes.old_contents(c for c in changes.files if is_own(c.old_path)), layout.role)
    paths = [change.path for change in changes.files if change.path in present and change.path and is_own(change.path)]
    new = _versions(dict(_contents(workspace.root, paths)), layout.role)
    return list(_paired(changes.files, old, new))


def is_sample(path: str) -> bool:
    return bool(_SAMPLES.search(path))


def _paired(files: Sequence[FileChange], old: dict[str, Version], new: dict[str, Version]) -> Iterator[Edit]:
    for change in files:
        edit = Edit(old.get(change.old_path or ""), new.get(change.path or ""))
        if edit.old or edit.new:
            yield edit


def _contents(root: Path, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        try:
            with (root / path).open("rb") as file:
                yield path, file.read(_MOST_BYTES)
        except OSError:
            continue  # the secrets scan reports an unreadable file


def _versions(contents: dict[str, bytes], role_of: Callable[[str], Role]) -> dict[str, Version]:
    code = {path: data for path, data in contents.items() if language_of(path) or language_of_script(data[:200])}
    parsed = dict(zip(code, parse_blobs(code, _WANT), strict=True))
    return {
        path: Version(path, role_of(path), data, parsed.get(path) or FileFacts(path=path, language=""))
        for path, data in contents.items()
    }
