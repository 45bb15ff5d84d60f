"""Gets the facts of many files: from the cache where it has them, else from worker processes."""

import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from msgspec import msgpack, structs

from scorecard.facts import FileFacts
from scorecard.store import Store
from scorecard.syntax.cache import FactCache
from scorecard.syntax.limits import MAX_BYTES, MAX_SECONDS, skipped
from scorecard.syntax.modules import inherit, possible_declarers
from scorecard.syntax.wire import Job

_FILES_WORTH_A_WORKER = 4
_FILES_WORTH_A_CACHE = 8
_MAX_WORKERS = 8
_DECODER = msgpack.Decoder(FileFacts)


def parse_files(
    root: Path, paths: Sequence[str], want: Collection[str] = (), *, outline: bool = False, cache: Store | None = None
) -> list[FileFacts]:
    """Facts in the order of `paths`. A file that cannot be read or parsed has `skipped` set.

    `want` and `outline` are as for `parse_source`. `cache` is where facts are kept from one run to the next.
    """
    declarers = [path for path in possible_declarers(paths).difference(paths) if os.path.isfile(root / path)]
    order = Job(want=tuple(sorted(want)), outline=outline, seconds=MAX_SECONDS)
    facts = _parse_all([*paths, *declarers], lambda path: _read(os.path.join(root, path)), order, cache)
    return [facts[path] for path in paths]


def parse_blobs(blobs: Mapping[str, bytes], want: Collection[str] = ()) -> list[FileFacts]:
    """The same for contents that are not on disk, keyed by path."""
    order = Job(want=tuple(want), outline=False, seconds=MAX_SECONDS)
    facts = _parse_all(list(blobs), lambda path: blobs[path][: MAX_BYTES + 1], order, None)
    return [facts[path] for path in blobs]


def _read(file: str) -> bytes:
    status = os.stat(file)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "not a regular file")
    with open(file, "rb") as stream:
        return stream.read(min(status.st_size, MAX_BYTES + 1))


def _parse_all(
    paths: Sequence[str], read: Callable[[str], bytes], order: Job, store: Store | None
) -> dict[str, FileFacts]:
    cache = FactCache(store if len(paths) >= _FILES_WORTH_A_CACHE else None, repr((order.want, order.outline)))
    facts: dict[str, FileFacts] = {}
    keys: dict[str, bytes] = {}

    def unknown() -> Iterator[tuple[str, bytes]]:
        for path, data in _readable(paths, read, facts):
            keys[path] = cache.key(path, data)
            if kept := cache.get(keys[path]):
                facts[path] = _decoded(kept, path)
            else:
                yield path, data

    for path, answer in _answers(unknown(), order):
        facts[path] = _decoded(answer, path)
        if not facts[path].skipped:  # A crash or a timeout may be the machine's doing.
            cache.put(keys[path], answer)
    cache.save()
    return inherit(facts)


def _answers(files: Iterator[tuple[str, bytes]], order: Job) -> Iterator[tuple[str, bytes]]:
    """Loads the parser only if there is something to parse."""
    if first := list(islice(files, _FILES_WORTH_A_WORKER * _MAX_WORKERS)):
        from scorecard.syntax.crew import parse_in_workers

        yield from parse_in_workers(chain(first, files), order, -(-len(first) // _FILES_WORTH_A_WORKER))


def _decoded(answer: bytes, path: str) -> FileFacts:
    return structs.replace(_DECODER.decode(answer), path=path)


def _readable(
    paths: Sequence[str], read: Callable[[str], bytes], failures: dict[str, FileFacts]
) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        try:
            yield path, read(path)
        except OSError as error:
            failures[path] = skipped(path, f"could not be read ({error.strerror})")
