"""What the hooks remember of one session.

It is kept in git's folder and not in `.sc/`, which an ordinary `git clean -fdx` removes.
"""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from scorecard.agent.hooks.project import repository_top
from scorecard.store import write_atomically
from scorecard.workspace.git import Git

VERSION = 1
_KEPT_SECONDS = 30 * 24 * 3600


class Start(Struct, frozen=True, kw_only=True):
    """Where the work began. Paths are from the repository's top."""

    time_ns: int
    head: str | None
    branch: str | None
    tips: tuple[str, ...]
    """Every branch and tag: what they reach is not the agent's work."""
    tree: str
    """The working tree, uncommitted changes included."""
    unstored: dict[str, str] = {}
    """The uncommitted files that are too large or too many for `tree`, with their signatures."""
    overlooked: tuple[str, ...] = ()
    settings: dict[str, str] = {}


class Judgement(Struct, frozen=True):
    verdict: Literal["pass", "fail", "error"]
    summary: str = ""
    details: str = ""


class Memory(Struct, frozen=True, kw_only=True):
    """The last judgement, and what has been said about it."""

    judgement: Judgement = Judgement("pass")
    survey: str = ""
    """A quick key: while it is the same, so is the tree."""
    changes: tuple[str, ...] = ()
    """Exact keys of the change that was judged."""
    ingested: str = ""
    told: dict[str, int] = {}
    """How often each agent has heard it."""


class _Record(Struct, frozen=True):
    version: int = VERSION
    start: Start | None = None
    memory: Memory = Memory()


def digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).hexdigest()


class Session:
    """In one working tree. `root` is the project, and `git` runs at the repository's top."""

    def __init__(self, root: Path, top: Path, name: str) -> None:
        self.root, self.git = root, Git(top)
        self.prefix = "" if root == top else f"{root.relative_to(top)}/"
        self._file = top / str(self.git.ask("rev-parse", "--git-dir")) / "sc" / f"session-{digest(name)}.json"
        record = self._load()
        self.start, self.memory = record.start, record.memory

    @classmethod
    def open(cls, root: str, name: str) -> "Session | None":
        """None where git does not track the project."""
        top = repository_top(root)
        return cls(Path(root), Path(top), name) if top and Git.find(Path(root)) else None

    def save(self) -> None:
        # Not msgspec, which refuses the names of files that are not valid Unicode.
        record = msgspec.to_builtins(_Record(VERSION, self.start, self.memory))
        self._file.parent.mkdir(exist_ok=True)
        write_atomically(self._file, json.dumps(record).encode())

    def try_to_save(self) -> bool:
        with suppress(OSError):
            self.save()
            return True
        return False

    def forget_old_sessions(self) -> None:
        for file in self._file.parent.glob("session-*.json"):
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    file.unlink()

    def _load(self) -> _Record:
        with suppress(OSError, ValueError, msgspec.ValidationError):
            record = msgspec.convert(json.loads(self._file.read_bytes()), _Record)
            if record.version == VERSION:
                return record
        return _Record()
