"""Changes one file. One that cannot be changed safely is left as it is."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from scorecard.agent.setup.pieces import Piece, Server, Skill
from scorecard.editing import rewritten
from scorecard.errors import ScorecardError
from scorecard.store import write_atomically


class Outcome(Struct, frozen=True):
    path: Path
    piece: str
    state: Literal["changed", "unchanged", "refused"]
    reason: str = ""


def apply(path: Path, piece: Piece, *, remove: bool, dry_run: bool) -> Outcome:
    try:
        before = path.read_bytes() if path.exists() else b""
        after = rewritten(before, piece.removed if remove else piece.added)
        if after == before:
            return Outcome(path, piece.name, "unchanged")
        if path.exists() and not os.access(path, os.W_OK):
            raise ScorecardError("it is read-only. Make it writable.")
        if not dry_run:
            _write(path, after, piece)
    except ScorecardError as error:
        return Outcome(path, piece.name, "refused", str(error))
    except OSError as error:
        return Outcome(path, piece.name, "refused", f"{error.strerror}. Check the path and its permissions.")
    return Outcome(path, piece.name, "changed")


def _write(path: Path, data: bytes, piece: Piece) -> None:
    if isinstance(piece, Skill) and not data:
        path.unlink()
        with suppress(OSError):  # the user keeps other files there
            path.parent.rmdir()
        return
    is_new = not path.exists()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
    if is_new and isinstance(piece, Server):
        path.chmod(0o600)  # agents go on to keep credentials in these files
