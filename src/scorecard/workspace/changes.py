"""How the working tree differs from a base commit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from scorecard.text import split_lines
from scorecard.workspace.git import Git, split_names

_DIFF = (
    "diff", "--raw", "-z", "--no-abbrev", "--relative", "--find-renames", "-l0",
    "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty",
)  # fmt: skip


@dataclass(frozen=True)
class FileChange:
    path: str | None
    """None if it was deleted."""
    old_path: str | None = None
    """None if it is new."""
    old_blob: str | None = None
    edited: bool = True
    """False if it was only renamed."""


class Changes:
    def __init__(self, git: Git, base: str) -> None:
        self.base = base
        self._git = git
        tracked, untracked = _compared(git, base), git.untracked()
        # Git calls a file deleted when the base has it and the index does not, though it is still there.
        still_there = set(untracked).intersection(change.old_path for change in tracked)
        if unnoticed := still_there.union(name for name in git.overlooked() if (git.folder / name).is_file()):
            with git.staging(unnoticed, "--info-only") as knowing:
                tracked = _compared(knowing, base)
        self.files = tracked + [FileChange(name.rstrip("/")) for name in untracked if name not in still_there]
        self.edited = {change.path: change for change in self.files if change.path and change.edited}
        """The files that are new or have other content, by their present path."""
        self.changed_lines = cache(self._find_changed_lines)

    def old_contents(self, changes: Iterable[FileChange]) -> dict[str, bytes]:
        """What these files held at the base, by their old path."""
        blobs = {change.old_path: change.old_blob for change in changes if change.old_path and change.old_blob}
        return dict(zip(blobs, self._git.blobs(list(blobs.values())), strict=True))

    def _find_changed_lines(self, path: str) -> frozenset[int]:
        # Compared here, because git shows no lines for UTF-16 or for files that attributes mark as binary.
        change = self.edited[path]
        old = split_lines(b"".join(self.old_contents([change]).values()))
        new = split_lines((self._git.folder / path).read_bytes())
        kept = SequenceMatcher(None, old, new).get_matching_blocks()
        return frozenset(range(1, len(new) + 1)).difference(*(range(run.b + 1, run.b + run.size + 1) for run in kept))


def _compared(git: Git, base: str) -> list[FileChange]:
    return list(_parse_raw(split_names(git.run(*_DIFF, base, "--", "."))))


def _parse_raw(fields: list[str]) -> Iterator[FileChange]:
    remaining = iter(fields)
    for header in remaining:
        old_mode, _, old_blob, new_blob, status = header.split()
        old_path = next(remaining)
        path = next(remaining) if status.startswith("R") else old_path
        yield FileChange(
            path=None if status == "D" else path,
            old_path=None if status == "A" else old_path,
            old_blob=old_blob if old_mode.startswith(":100") else None,
            edited=status == "A" or old_blob != new_blob,  # a blob that is absent or not yet stored shows as zeros
        )
