"""Keeps each file's facts under `.sc/facts/`, so that a later run parses only what changed.

An entry is encrypted and signed with a key made from the file's content, sc's own code and this checkout's seal.
So it gives no secret away to someone who lacks the file, and one that is damaged, out of date or made elsewhere
does not open.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b, sha256, shake_128
from pathlib import Path

import msgspec

from scorecard import __version__
from scorecard.store import Store, write_atomically

MAX_BYTES = 128 * 1024 * 1024
"""Of the whole folder. One file in it may take half."""

_FOLDER = "facts"
_SEAL = "seal"
_TAG_BYTES = 16
_PARSERS = ("tree_sitter", "turbohtml", "tinycss2", "webencodings", "msgspec")


class FactCache:
    """The entries for one way of parsing, one for each path. They share a file, which the last writer wins."""

    def __init__(self, store: Store | None, way: str) -> None:
        self._file: Path | None = None
        self._salt = b""
        self._entries: dict[bytes, bytes] = {}
        self._changed = False
        with suppress(OSError, ValueError, msgspec.DecodeError):
            if store:
                self._open(store, way)

    def _open(self, store: Store, way: str) -> None:
        self._salt = sha256(_seal(store) + _code_version() + way.encode()).digest()
        self._file = store.path_to_write(f"{_FOLDER}/{sha256(self._salt).hexdigest()[:24]}")
        if self._file.is_file() and self._file.stat().st_size <= MAX_BYTES:
            self._entries = msgspec.msgpack.decode(self._file.read_bytes(), type=dict[bytes, bytes])
            os.utime(self._file)

    def key(self, path: str, data: bytes) -> bytes:
        """The entry's name, then its secret."""
        name = sha256(self._salt + os.fsencode(path)).digest()
        return name[:_TAG_BYTES] + sha256(name + data).digest()

    def get(self, key: bytes) -> bytes | None:
        name = key[:_TAG_BYTES]
        entry = self._entries.pop(name, b"")
        if not entry:
            return None
        payload = _crypt(key, entry[:_TAG_BYTES], entry[_TAG_BYTES:])
        if _tag(key, payload) != entry[:_TAG_BYTES]:
            return None
        self._entries[name] = entry  # now the most recently used
        return payload

    def put(self, key: bytes, payload: bytes) -> None:
        if self._file:
            tag = _tag(key, payload)
            self._entries[key[:_TAG_BYTES]] = tag + _crypt(key, tag, payload)
            self._changed = True

    def save(self) -> None:
        """A read-only checkout or a full disk costs only time."""
        if self._file and self._changed:
            with suppress(OSError):
                write_atomically(self._file, msgspec.msgpack.encode(_most_recent(self._entries)))
                _evict(self._file.parent)


def _tag(key: bytes, payload: bytes) -> bytes:
    return blake2b(payload, key=key, digest_size=_TAG_BYTES).digest()


def _crypt(key: bytes, tag: bytes, data: bytes) -> bytes:
    """Its own inverse. The standard library has no cipher, so SHAKE gives the key stream, with the tag as nonce."""
    stream = shake_128(key + tag).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def _seal(store: Store) -> bytes:
    """A file's inode and change time: the kernel picks them, and no commit, archive or copy can carry them along."""
    seal = store.path_to_write(f"{_FOLDER}/{_SEAL}")
    with suppress(FileExistsError):
        seal.touch(exist_ok=False)
    status = seal.lstat()
    return b"%d %d" % (status.st_ino, status.st_ctime_ns)


@cache
def _code_version() -> bytes:
    """Of the code itself, since a checkout of sc changes without changing its version number."""
    syntax = Path(__file__).parent
    shared = (syntax.parent / f"{name}.py" for name in ("facts", "markup", "languages", "text"))
    digest = sha256(f"{__version__} {sys.version} {_parser_releases()}".encode())
    for file in [*sorted(syntax.rglob("*.py")), *shared]:
        digest.update(file.read_bytes())
    return digest.digest()


def _parser_releases() -> list[str]:
    """By their folders' names: `importlib.metadata` would take a fifth of a warm run."""
    names = (name for folder in sys.path if os.path.isdir(folder) for name in sorted(os.listdir(folder)))
    return [name for name in names if name.startswith(_PARSERS) and name.endswith("-info")]


def _most_recent(entries: dict[bytes, bytes]) -> dict[bytes, bytes]:
    excess = sum(len(entry) + 2 * _TAG_BYTES for entry in entries.values()) - MAX_BYTES // 2
    kept = {}
    for name, entry in entries.items():
        if excess > 0:
            excess -= len(entry) + 2 * _TAG_BYTES
        else:
            kept[name] = entry
    return kept


def _evict(folder: Path) -> None:
    """Removes the files that were used longest ago, such as those of an earlier release."""
    files = [(file.lstat(), file) for file in folder.iterdir() if file.name != _SEAL]
    total = 0
    for status, file in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        total += status.st_size
        if total > MAX_BYTES:
            file.unlink(missing_ok=True)
