"""Which files a folder holds."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorecard.errors import ScorecardError
from scorecard.store import FOLDER, Store
from scorecard.text import composed
from scorecard.workspace.git import Git

_NEVER_WALKED = frozenset({".git", ".hg", ".svn", FOLDER, "node_modules", "__pycache__"})
_INSTALLED_MARKERS = frozenset({"pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"})


@dataclass(frozen=True)
class Workspace:
    root: Path
    git: Git | None
    files: Sequence[str]
    """The regular files that git would commit, sorted. Outside git: all but installed packages and caches."""
    unfollowed: Sequence[str]
    """Symbolic links, submodules and nested repositories."""
    original: "Workspace | None" = None
    """Set in a scratch copy, which borrows this tree's dependencies."""
    nested: tuple[str, ...] = ()
    """The folders of its sub-projects."""

    @property
    def store(self) -> Store:
        """Where to keep what should outlast the run, which a scratch copy does not."""
        return Store((self.original or self).root)

    def owns(self, file: str) -> bool:
        """A file belongs to its deepest project."""
        return not any(file.startswith(f"{folder}/") for folder in self.nested)

    def below(self, folder: str) -> "Workspace":
        root, prefix = self.root / folder, f"{folder}/"
        files, unfollowed = (
            [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
            for names in (self.files, self.unfollowed)
        )
        return Workspace(root, self.git and Git(root), files, unfollowed, self.original and self.original.below(folder))


def open_workspace(folder: Path, original: Workspace | None = None) -> Workspace:
    root = existing_folder(folder)
    git = Git.find(root)
    files: list[str] = []
    unfollowed: list[str] = []
    for name in sorted(set(git.files() if git else _walk(root))):
        try:
            regular = stat.S_ISREG(os.lstat(f"{root}/{name}").st_mode)
        except (FileNotFoundError, NotADirectoryError):
            continue  # deleted, and not yet committed
        except PermissionError:
            regular = True  # so that whoever reads it reports it
        (files if regular else unfollowed).append(name.rstrip("/"))
    return Workspace(root, git, files, unfollowed, original)


def existing_folder(folder: Path) -> Path:
    if folder.is_file():
        raise ScorecardError(f"{folder} is a file. Name the project's folder, and narrow it with --paths.")
    if not folder.is_dir():
        raise ScorecardError(f"there is no folder {folder}. Check the path.")
    return folder.resolve()


def path_filter(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Whether a file matches a list of gitignore patterns."""
    if not patterns:
        return lambda _: False
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines((composed(p).removeprefix("./") for p in patterns), backend="simple")
    except ValueError as error:
        raise ScorecardError(f"a path pattern in the settings is not valid: {error}. Use gitignore syntax.") from error
    return lambda file: spec.match_file(composed(file))


def _walk(root: Path) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(root, onerror=refuse):
        prefix = folder[len(str(root)) :].lstrip("/")
        if prefix and not _INSTALLED_MARKERS.isdisjoint(names + folders):
            folders.clear()
            continue
        folders[:] = [name for name in folders if name not in _NEVER_WALKED]
        yield from (f"{prefix}/{name}".lstrip("/") for name in names)
