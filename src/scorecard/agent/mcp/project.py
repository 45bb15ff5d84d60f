"""The one folder that the tools work in."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from scorecard.config import Config, Table, load_config
from scorecard.engines.secrets import Masker
from scorecard.errors import ScorecardError
from scorecard.progress import Progress

T = TypeVar("T")


class Project:
    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder = folder
        self.progress = progress

    @property
    def root(self) -> Path:
        """Some clients start every server in one of these, which would put all of the user's files in reach."""
        is_top = self._folder in (Path(os.path.realpath(os.path.expanduser("~"))), Path(os.sep))
        if is_top and not (self._folder / "analyzer.toml").exists():
            raise ScorecardError(
                f"sc-mcp was started in {self._folder}, which is not a project.\n"
                "Give the project's folder as its argument in the client's settings, or run `sc` in the project."
            )
        return self._folder

    def config(self, flags: Table | None = None) -> Config:
        return load_config(self.root, None, flags)

    def inside(self, path: str) -> str:
        """`path` from the project's folder, with its links resolved. It need not exist."""
        if "\0" in path:
            raise ScorecardError("a path cannot hold a NUL character.")
        target = Path(os.path.realpath(self.root / path.replace("\\", "/")))
        if not target.is_relative_to(self.root):
            raise ScorecardError(f"{path} is outside the project, {self.root}. Name a file in it.")
        return target.relative_to(self.root).as_posix()

    def file(self, path: str) -> str:
        name = self.inside(path)
        if not os.path.isfile(self.root / name):
            raise ScorecardError(f"there is no file {path}. Give its path from {self.root}.")
        return name

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Agents call tools side by side, and two runs of one test suite can fail each other."""
        folder = os.open(self.root, os.O_RDONLY)
        try:
            with self.progress("waiting for any other run"), suppress(OSError):  # not every file system has locks
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def masked(value: T) -> T:
    return Masker((), os.environ).deep(value)
