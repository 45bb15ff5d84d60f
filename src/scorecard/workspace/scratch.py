"""Throwaway copies of a project."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorecard.workspace.git import Git, split_names

DEPENDENCY_FOLDERS = frozenset({"node_modules", ".venv", "venv", "vendor", ".bundle", ".dart_tool", "Pods"})


@contextmanager
def private_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sc-", ignore_cleanup_errors=True) as folder, _removed_if_killed(folder):
        yield Path(folder).resolve()


@contextmanager
def checkout(git: Git, commit: str) -> Iterator[Path]:
    """`git.folder` as of `commit`, in a repository of its own that reads the original's objects."""
    original, prefix = git_top(git), git.ask("rev-parse", "--show-prefix") or ""
    with private_folder() as scratch:
        copy = scratch / original.name
        borrow_history(git, copy)
        Git(copy).run("-c", f"core.hooksPath={os.devnull}", "checkout", "--quiet", "--detach", commit)
        borrowed = borrow_dependencies(Git(original), copy)
        (copy / ".git/info").mkdir(exist_ok=True)
        (copy / ".git/info/exclude").write_bytes(os.fsencode("".join(f"/{name}\n" for name in borrowed)))
        yield copy / prefix


def git_top(git: Git) -> Path:
    return Path(os.fsdecode(git.run("rev-parse", "--show-toplevel")).removesuffix("\n"))


def borrow_history(git: Git, copy: Path) -> None:
    """Makes `copy` an empty repository that reads the original's objects."""
    git_folder, hash_name = os.fsdecode(git.run("rev-parse", "--git-common-dir", "--show-object-format")).split("\n")[
        :2
    ]
    objects = git.folder / git_folder / "objects"
    Git(copy.parent).run("init", "--quiet", "--template=", f"--object-format={hash_name}", str(copy))
    (copy / ".git/objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
    if (shallow := objects.with_name("shallow")).exists():
        shutil.copy(shallow, copy / ".git")


def borrow_dependencies(git: Git, copy: Path) -> list[str]:
    """Links the original's installed packages and checked-out submodules into `copy`, and names them."""
    untracked = split_names(git.run("ls-files", "-z", "--others", "--directory"))
    staged = split_names(git.run("ls-files", "-z", "--stage"))
    installed = [name.rstrip("/") for name in untracked if Path(name).name in DEPENDENCY_FOLDERS]
    submodules = [entry.partition("\t")[2] for entry in staged if entry.startswith("160000")]
    for name in installed + submodules:
        _link_entries(git.folder / name, copy / name)
    return installed


def _link_entries(original: Path, copy: Path) -> None:
    if not original.is_dir() or not copy.parent.is_dir():
        return
    if not copy.exists():
        copy.symlink_to(original)
    elif not any(copy.iterdir()):  # git leaves an empty folder for a submodule
        for entry in original.iterdir():
            if entry.name != ".git":
                (copy / entry.name).symlink_to(entry)


@contextmanager
def _removed_if_killed(folder: str) -> Iterator[None]:
    """Raw tool output may hold secrets, so it goes even when sc has no chance to clean up: the pipe closes then."""
    line = 'read -r _; sleep 1; rm -rf -- "$0"'  # The pause lets the commands that write there end first.
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        ["/bin/sh", "-c", line, folder], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    ) as janitor:
        try:
            yield
        finally:
            janitor.kill()
