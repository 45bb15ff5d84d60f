"""The one place that runs git. Every option that a user's settings could change is pinned."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from scorecard.errors import ScorecardError

# What `git rev-parse --local-env-vars` lists, less the settings. A git hook inherits these, and they would
# aim every git command, the project's tests included, at the hook's repository and index.
_REPOSITORY_VARIABLES = frozenset({
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_OBJECT_DIRECTORY", "GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE",
    "GIT_GRAFT_FILE", "GIT_INDEX_FILE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE", "GIT_PREFIX",
    "GIT_INTERNAL_SUPER_PREFIX", "GIT_SHALLOW_FILE", "GIT_COMMON_DIR", "GIT_NAMESPACE",
})  # fmt: skip
_PINNED = ("-c", "core.fsmonitor=false", "-c", "color.ui=false", "-c", "diff.autoRefreshIndex=true")
_QUIET = {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}


def without_repository(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name not in _REPOSITORY_VARIABLES}


def split_names(output: bytes) -> list[str]:
    """Splits the output of `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


class Git:
    """Git, run in `folder`. Paths are relative to that folder, which may be below the repository's top."""

    def __init__(self, folder: Path, index: Path | None = None) -> None:
        self.folder = folder
        self._index = {"GIT_INDEX_FILE": str(index)} if index else {}

    @classmethod
    def find(cls, folder: Path) -> "Git | None":
        """None outside a repository, in a folder that its repository ignores, or where git is not installed."""
        git = cls(folder)
        try:
            done = git._start(["rev-parse", "--show-toplevel", "--show-prefix"])
        except FileNotFoundError:
            return None
        if b"not a git repository" in done.stderr:
            return None
        below_top = git._output(done).split(b"\n")[1]
        return None if below_top and git.ask("check-ignore", ".") else git

    @contextmanager
    def staging(self, paths: Iterable[str], *options: str) -> Iterator["Git"]:
        """Git with a throwaway copy of the index, to which these files have been added."""
        import shutil
        import tempfile

        with tempfile.TemporaryDirectory(prefix="sc-") as scratch:
            index = Path(scratch, "index")
            with suppress(FileNotFoundError):  # The copy keeps its time, by which git tells what it must read again.
                shutil.copy2(self.folder / str(self.ask("rev-parse", "--git-path", "index")), index)
            git, names = Git(self.folder, index), b"".join(os.fsencode(path) + b"\0" for path in paths)
            git.run("update-index", "--force-remove", "-z", "--stdin", stdin=names)  # with any mark to overlook them
            git.run("update-index", "--add", "--remove", "--replace", *options, "-z", "--stdin", stdin=names)
            yield git

    def run(self, *args: str, stdin: bytes = b"") -> bytes:
        return self._output(self._start(args, stdin))

    def attempt(self, *args: str, stdin: bytes = b"") -> bytes:
        """The output whatever the exit code, for commands that use that to give a result."""
        return self._start(args, stdin).stdout

    def ask(self, *args: str) -> str | None:
        """One line of output, or None if git says no."""
        done = self._start(args)
        return os.fsdecode(done.stdout).removesuffix("\n") if done.returncode == 0 else None

    def commit(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def files(self) -> list[str]:
        """What git would commit: tracked files, and untracked ones that it does not ignore."""
        return split_names(self.run("ls-files", "-z", "--cached", "--others", "--exclude-standard"))

    def untracked(self) -> list[str]:
        return split_names(self.run("ls-files", "-z", "--others", "--exclude-standard"))

    def overlooked(self) -> list[str]:
        """Tracked files whose edits git has been told not to notice: `assume-unchanged` and `skip-worktree`."""
        return re.findall(r"\0[a-zS] ([^\0]+)", "\0" + os.fsdecode(self.run("ls-files", "-z", "-v")))

    def ignored(self, paths: Sequence[str]) -> set[str]:
        """Those that an ignore rule matches. They need not exist."""
        names = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
        return {name[2:] for name in split_names(self.attempt("check-ignore", "-z", "--stdin", stdin=names))}

    def uncommitted(self) -> list[str]:
        """Changed and untracked files, relative to the repository's top."""
        status = self.run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ".")
        return [entry[3:] for entry in split_names(status)]

    def blobs(self, names: Sequence[str]) -> list[bytes]:
        """The contents of objects, in order."""
        output = self.run("cat-file", "--batch", stdin="".join(f"{name}\n" for name in names).encode())
        contents, offset = [], 0
        for name in names:
            start = output.index(b"\n", offset) + 1
            size = output[offset:start].split()[-1]
            if not size.isdigit():
                raise ScorecardError(f"git lacks the object {name}. Run `git fetch`, or clone without a filter.")
            contents.append(output[start : start + int(size)])
            offset = start + int(size) + 1
        return contents

    def _start(self, args: Sequence[str], stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        env = without_repository(os.environ) | _QUIET | self._index
        return subprocess.run(["git", *_PINNED, *args], cwd=self.folder, env=env, input=stdin, capture_output=True)

    def _output(self, done: subprocess.CompletedProcess[bytes]) -> bytes:
        if done.returncode == 0:
            return done.stdout
        lines = os.fsdecode(done.stderr).strip().split("\n")
        if "dubious ownership" in lines[0]:
            raise ScorecardError(
                f"git refuses {self.folder}: another user owns it (dubious ownership).\n"
                f"If you trust it, run: {lines[-1].strip()}"
            )
        raise ScorecardError(f"git failed in {self.folder}: {lines[0].removeprefix('fatal: ')}")
