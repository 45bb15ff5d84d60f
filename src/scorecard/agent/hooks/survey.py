"""A quick look at a working tree, which reads no file: enough to know that nothing has changed."""

import os
from pathlib import Path
from typing import NamedTuple

from scorecard import __version__
from scorecard.agent.hooks.protected import POLICY_FILES
from scorecard.agent.hooks.session import Session, digest
from scorecard.agent.hooks.settings import read_settings
from scorecard.workspace.git import split_names

_STATUS = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching")
_INGESTED = ".sc/ingested.json"


class Survey(NamedTuple):
    """Paths are from the repository's top, and a folder's ends in `/`."""

    head: str | None
    uncommitted: list[str]
    ignored: list[str]
    overlooked: list[str]
    """Tracked files whose changes git has been told not to look for."""
    ingested: str
    key: str


def survey(session: Session) -> Survey:
    git = session.git
    status = split_names(git.run(*_STATUS))
    ignored = [entry[3:] for entry in status if entry.startswith("!!") and "/.sc/" not in f"/{entry[3:]}"]
    uncommitted = [entry[3:] for entry in status if not entry.startswith("!!")]
    overlooked = git.overlooked()
    watched = [*uncommitted, *overlooked, *(name for name in ignored if name.endswith(POLICY_FILES))]
    signatures = [(name, signature(f"{git.folder}/{name}")) for name in watched]
    # Deleting a scanner's findings does not answer them.
    head, ingested = git.commit("HEAD"), signature(session.root / _INGESTED) or session.memory.ingested
    key = digest([__version__, head, signatures, ignored, ingested, read_settings(session.root)])
    return Survey(head, uncommitted, ignored, overlooked, ingested, key)


def signature(path: str | Path) -> str:
    """Unlike the time of its last edit, the time of a file's last change cannot be set back. "" if it is gone."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_ino} {status.st_ctime_ns}"
