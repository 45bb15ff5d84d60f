"""Reads mutation tools' reports, telling their formats apart by content."""

from pathlib import Path
from typing import Any

import msgspec

from scorecard.formats.mutants import cargo_mutants, gremlins, infection, pit, stryker
from scorecard.formats.mutants.reported import Entries, Reported
from scorecard.formats.source import Source, Unreadable, open_report
from scorecard.formats.xml_stream import elements, first_tags

KIND = "mutation report"

_UNKNOWN = "it is not a report of cargo-mutants, Stryker, Infection, gremlins or PIT"


def read_entries(path: Path) -> list[Reported | None]:
    """None stands for a mutant that was left alone. Raises `FileNotFoundError`, or `ReportError` with the cause."""
    with open_report(path, KIND) as source:
        return list(_entries(source))


def read_mutants(path: Path) -> list[Reported]:
    return list(filter(None, read_entries(path)))


def _entries(source: Source) -> Entries:
    root = first_tags(source)[:1]
    if root == [pit.ROOT]:
        return pit.read(elements(source))
    if root == ["html"]:
        return stryker.read(stryker.embedded_in("".join(source.chunks)))
    if not source.head.startswith("{"):
        raise Unreadable(_UNKNOWN)
    return _json_entries(msgspec.json.decode(source.utf8()))


def _json_entries(document: dict[str, Any]) -> Entries:
    if "outcomes" in document:
        return cargo_mutants.read(document)
    if "stats" in document:
        return infection.read(document)
    if "files" in document and ("go_module" in document or isinstance(document["files"], list)):
        return gremlins.read(document)
    if "files" in document and "meta" not in document:  # coverage.py's JSON has `files` too
        return stryker.read(document)
    raise Unreadable(_UNKNOWN)
