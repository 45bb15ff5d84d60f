"""A copy of the working tree as it is now, in which tests can run and files can be changed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from scorecard.store import FOLDER
from scorecard.workspace.files import Workspace
from scorecard.workspace.git import Git, split_names
from scorecard.workspace.scratch import DEPENDENCY_FOLDERS, borrow_history, git_top, private_folder

_NEVER = frozenset({".git", ".hg", ".svn", FOLDER, "__pycache__", ".tox", ".nox", ".gradle"})
_BUILD_FOLDERS = frozenset({"target", "obj"})
_BUILD_MARKERS = ("CACHEDIR.TAG", "CMakeCache.txt")
_NODE_CACHES = frozenset({".cache", ".vite", ".vite-temp", ".vitest", ".tmp"})
_MOST_IGNORED_BYTES = 100 * 2**20


@contextmanager
def replica(workspace: Workspace) -> Iterator[Workspace]:
    """The whole repository is copied, since a project may use its neighbours."""
    git = workspace.git
    top = git_top(git) if git else workspace.root
    with private_folder() as scratch:
        copy = scratch / (top.name or "root")
        if git:
            borrow_history(git, copy)
            if head := git.commit("HEAD"):
                Git(copy).run("-c", f"core.hooksPath={os.devnull}", "reset", "--quiet", head)
        _Copier(top, copy, _ignored(top) if git else set(), scratch).folder(top, copy)
        root = copy / workspace.root.relative_to(top)
        yield replace(workspace, root=root, git=git and Git(root), original=workspace)


def _ignored(top: Path) -> set[Path]:
    names = split_names(Git(top).run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"))
    return {top / name for name in names}


class _Copier:
    def __init__(self, top: Path, copy: Path, ignored: set[Path], scratch: Path) -> None:
        self._top = top
        self._copy = copy
        self._ignored = ignored
        self._scratches = scratch.parent

    def folder(self, source: Path, target: Path) -> None:
        target.mkdir(exist_ok=True)
        for name in os.listdir(source):
            with suppress(PermissionError, FileNotFoundError):  # The tests could not read it either.
                self._entry(source / name, target / name)

    def _entry(self, source: Path, target: Path) -> None:
        if source.name in _NEVER or source == self._scratches:
            return
        if source.name == "node_modules" and source.is_dir():
            self._packages(source, target)
        elif os.path.exists(source / "pyvenv.cfg") or os.path.exists(source / "conda-meta"):
            target.symlink_to(source)
        elif source.is_symlink() and not self._is_borrowed(source):
            self._link(source, target)
        elif not self._is_disposable(source):
            self._content(source, target)

    def _content(self, source: Path, target: Path) -> None:
        if source.is_dir():
            self.folder(source, target)
        elif source.is_file():
            shutil.copy2(source, target)

    def _is_borrowed(self, link: Path) -> bool:
        """Composer and pub find the project from where their folder really is, so a link would lead back."""
        return link.name in DEPENDENCY_FOLDERS and link in self._ignored

    def _is_disposable(self, source: Path) -> bool:
        """Ignored files may be needed, as generated code is. Build output is made again."""
        if source.name in DEPENDENCY_FOLDERS:
            return False
        if source not in self._ignored:
            return os.path.exists(source / "CACHEDIR.TAG")
        is_built = any(os.path.exists(source / marker) for marker in _BUILD_MARKERS)
        return is_built or source.name in _BUILD_FOLDERS or _is_huge(source)

    def _packages(self, source: Path, target: Path) -> None:
        """Each package is linked alone, so that a workspace's links lead to the copy, and caches are written to it."""
        target.mkdir()
        for entry in source.iterdir():
            if entry.is_symlink():
                self._link(entry, target / entry.name)
            elif entry.is_dir() and entry.name.startswith(("@", ".bin")):
                self._packages(entry, target / entry.name)
            elif entry.name not in _NODE_CACHES:
                (target / entry.name).symlink_to(entry)

    def _link(self, source: Path, target: Path) -> None:
        leads_to = Path(os.path.normpath(source.parent / os.readlink(source)))
        inside = leads_to.is_relative_to(self._top)
        target.symlink_to(self._copy / leads_to.relative_to(self._top) if inside else leads_to)


def _is_huge(path: Path) -> bool:
    size = path.lstat().st_size
    for folder, _, names in os.walk(path):
        size += sum(os.lstat(f"{folder}/{name}").st_size for name in names)
        if size > _MOST_IGNORED_BYTES:
            break
    return size > _MOST_IGNORED_BYTES
