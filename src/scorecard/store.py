"""Everything under `.sc/`. Writes are atomic, so concurrent runs are safe; a damaged file counts as absent."""

import contextlib
import os
from pathlib import Path
from typing import TypeVar

import msgspec

from scorecard.model import Scorecard

FOLDER = ".sc"
LAST_SCORECARD = "last-scorecard.json"

T = TypeVar("T")


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, never a part. A link stays a link; owner and mode are kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(FileNotFoundError):
                old = target.stat()
                with contextlib.suppress(OSError):  # only root can, and only root needs to
                    os.chown(file.fileno(), old.st_uid, old.st_gid)
                os.chmod(file.fileno(), old.st_mode)
            file.write(data)
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)  # not the draft's name, nor none at all
        raise
    finally:
        draft.unlink(missing_ok=True)


class Store:
    def __init__(self, root: Path) -> None:
        self.folder = Path(os.path.realpath(root)) / FOLDER

    def path_to_write(self, name: str) -> Path:
        """Makes the folder, hidden from git. Links in it are refused: a checkout could aim one at any file."""
        path = self.folder / name
        if Path(os.path.realpath(path)) != path:
            raise PermissionError(f"{path} is behind a symbolic link")
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError), (self.folder / ".gitignore").open("x") as ignore:
            ignore.write("*\n")
        return path

    def save(self, name: str, value: object) -> None:
        write_atomically(self.path_to_write(name), msgspec.json.encode(value))

    def remember(self, name: str, value: object) -> None:
        """Saves what can be made again. A read-only checkout or a full disk is no reason to withhold a verdict."""
        with contextlib.suppress(OSError):
            self.save(name, value)

    def load(self, name: str, kind: type[T]) -> T | None:
        try:
            return msgspec.json.decode((self.folder / name).read_bytes(), type=kind)
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def last_scorecard(self) -> Scorecard | None:
        return self.load(LAST_SCORECARD, Scorecard)
