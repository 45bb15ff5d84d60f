"""Tells the JSON formats apart by their keys. Each file's entry stays undecoded until its reader reaches it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Raw

from scorecard.formats.coverage import coveragepy, gcov, istanbul, simplecov, v8
from scorecard.formats.records import FileCoverage
from scorecard.formats.source import Source, Unreadable

_Object = dict[str, Raw]
_DOCUMENT_BREAK = re.compile(rb"\}[\r\n]+(?=\{)")


def read(source: Source, path: Path) -> Iterator[FileCoverage]:
    for document in _documents(source.utf8()):
        yield from v8.read(msgspec.json.encode(document), path) if "result" in document else _records(document)


def _documents(data: bytearray) -> Iterator[_Object]:
    """gcov prints one document a line."""
    view, start = memoryview(data), 0
    for end in _DOCUMENT_BREAK.finditer(data):
        yield msgspec.json.decode(view[start : end.end()], type=_Object)
        start = end.end()
    yield msgspec.json.decode(view[start:], type=_Object)


def _records(document: _Object) -> Iterable[FileCoverage]:
    keys = document.keys()
    if "files" in keys and keys & {"gcc_version", "format_version", "gcovr/format_version"}:
        return gcov.read(document)
    if keys >= {"meta", "files"}:
        return coveragepy.read(document["files"])
    if "coverage" in keys:
        return simplecov.read(document["coverage"])
    if "coverageMap" in keys:
        return istanbul.read(msgspec.json.decode(document["coverageMap"], type=_Object))
    return _records_by_entry(document)


def _records_by_entry(document: _Object) -> Iterable[FileCoverage]:
    """These formats are keyed by file or by suite, so the first entry tells them apart."""
    if not document:
        return ()
    try:
        keys = msgspec.json.decode(next(iter(document.values())), type=_Object).keys()
    except msgspec.ValidationError:
        keys = {}.keys()
    if keys & {"statementMap", "data"}:
        return istanbul.read(document)
    if "coverage" in keys:
        return simplecov.read_result_set(document)
    if "total" in document:
        raise Unreadable("it is a summary, with totals but no lines; use coverage-final.json or lcov.info")
    raise Unreadable("its JSON is not that of Istanbul, V8, coverage.py, SimpleCov or gcov")
