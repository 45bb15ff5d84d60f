"""Files that a failing test had no chance to remove, and that would make it fail again."""

import os
import posixpath
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class Litter:
    """In a scratch copy: beside the project's own files, and in its temporary folder. Build folders are left alone."""

    def __init__(self, root: Path, files: Iterable[str], temporary: Path) -> None:
        folders = {root / folder for folder in {"", *map(posixpath.dirname, files)}}
        self._folders = [temporary, *(folder for folder in folders if folder.resolve() == folder)]
        self._accepted: dict[Path, set[str]] = {}

    def accept(self) -> None:
        """What is there now stays."""
        self._accepted = {folder: {"__pycache__", *_names(folder)} for folder in self._folders}

    def sweep(self) -> None:
        for folder, accepted in self._accepted.items():
            new = _names(folder) - accepted
            for name in new if new and folder.resolve() == folder else ():  # A link may lead out of the copy.
                _remove(folder / name)


def _names(folder: Path) -> set[str]:
    try:
        return set(os.listdir(folder))
    except OSError:
        return set()


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
