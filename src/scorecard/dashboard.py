"""Where `sc serve` is running, for other processes to ask.

A server holds a lock on its record. The system drops it however the process ends, so a stale record is never believed.
"""

import contextlib
import fcntl
import re
from collections.abc import Iterator
from pathlib import Path

from scorecard.store import Store

_PREFIX = "dashboard-"
_ADDRESS = re.compile(rb"http://127\.0\.0\.1:\d+/")


def running_address(root: Path) -> str | None:
    """The address of a dashboard that is running for this folder. Opens no connection."""
    return next(filter(None, map(_address_if_held, sorted(Store(root).folder.glob(f"{_PREFIX}*")))), None)


@contextlib.contextmanager
def announced(root: Path, address: str, port: int) -> Iterator[None]:
    """Records the address while the block runs. A read-only checkout is served without a record."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):
            path = Store(root).path_to_write(f"{_PREFIX}{port}")
            record = undo.enter_context(path.open("wb", buffering=0))
            undo.callback(path.unlink, missing_ok=True)
            record.write(address.encode())
            fcntl.flock(record, fcntl.LOCK_EX)
        yield


def _address_if_held(path: Path) -> str | None:
    if not path.is_file():
        return None
    with contextlib.suppress(OSError), path.open("rb") as record:
        try:
            fcntl.flock(record, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            address = _ADDRESS.fullmatch(record.read(64))
            return address[0].decode() if address else None
    return None
