"""Reads coverage reports, telling their formats apart by content."""

from collections.abc import Iterable
from pathlib import Path

from scorecard.errors import ReportError
from scorecard.formats.coverage import clover, cobertura, crap4j, go, jacoco, json_reports, lcov, opencover
from scorecard.formats.coverage.crap4j import read_crap4j
from scorecard.formats.records import FileCoverage
from scorecard.formats.source import Source, Unreadable, open_report
from scorecard.formats.xml_stream import elements, first_tags

__all__ = ["read_coverage", "read_crap4j"]

_XML_READERS = {"coverage": cobertura.read, "report": jacoco.read, "CoverageSession": opencover.read}
_FORMATS = "LCOV, Cobertura, JaCoCo, Clover, Go, Istanbul, V8, coverage.py JSON, SimpleCov, OpenCover or gcov JSON"


def read_coverage(path: Path) -> list[FileCoverage]:
    """A file may have several records. Raises `FileNotFoundError`, or `ReportError` with the cause."""
    with open_report(path, "coverage report") as source:
        tags = first_tags(source)
        if tags[:1] == [crap4j.ROOT]:
            raise ReportError(f"{path} is a crap4j report, which has no lines. Give it to `sc check`, or use Clover.")
        return list(_xml_records(source, tags) if tags else _text_records(source, path))


def _xml_records(source: Source, tags: list[str]) -> Iterable[FileCoverage]:
    if tags[:2] == ["coverage", "project"]:
        return clover.read(elements(source))
    if tags[0] not in _XML_READERS:
        raise Unreadable(f"its root <{tags[0][:80]}> is not that of Cobertura, JaCoCo, Clover or OpenCover")
    return _XML_READERS[tags[0]](elements(source))


def _text_records(source: Source, path: Path) -> Iterable[FileCoverage]:
    if source.head.startswith("{"):
        return json_reports.read(source, path)
    if go.SIGNATURE.match(source.head):
        return go.read(source)
    if lcov.SIGNATURE.search(source.head):
        return lcov.read(source)
    if source.head.startswith("SQLite format 3"):
        raise Unreadable("it is coverage.py's data file, from which `coverage json` writes a report")
    raise Unreadable(f"it is not {_FORMATS}")
