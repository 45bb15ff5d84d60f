"""Reads test reports, telling JUnit XML and TRX apart by content."""

from pathlib import Path

from scorecard.formats.records import TestResult
from scorecard.formats.source import Unreadable, open_report
from scorecard.formats.tests import junit, trx
from scorecard.formats.xml_stream import elements, first_tags

_READERS = {"testsuites": junit.read, "testsuite": junit.read, "TestRun": trx.read}


def read_tests(path: Path) -> list[TestResult]:
    """Raises `FileNotFoundError`, or `ReportError` with the cause."""
    with open_report(path, "test report") as source:
        root = next(iter(first_tags(source)), "")
        if root not in _READERS:
            raise Unreadable("it is neither JUnit XML nor TRX")
        return list(_READERS[root](elements(source)))
