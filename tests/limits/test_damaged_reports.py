"""Fuzzes the readers with damaged copies of real tools' reports: each gives a result or a named error."""

import json
import os
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from scorecard.engines.coverage import join
from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage, read_crap4j
from scorecard.formats.mutants import read_mutants
from scorecard.formats.scanners import read_alerts
from scorecard.formats.tests import read_tests
from scorecard.languages import language_of
from scorecard.syntax import parse_source
from support import FIXTURES

FILES = sorted(file for file in FIXTURES.rglob("*.*") if file.is_file() and file.suffix != ".pyc")
REPORTS = {file: file.read_bytes() for file in FILES if not language_of(file.name)}
REPORTS[FIXTURES / "junit.xml"] = (
    b'<testsuites><testsuite name="s"><testcase name="a" classname="c" file="t.py" line="3"><failure message="no">'
    b't.py:4</failure></testcase><testcase name="b"><skipped/></testcase></testsuite></testsuites>'
)
REPORTS[FIXTURES / "results.trx"] = (
    b'<TestRun><Results><UnitTestResult testId="1" testName="a" outcome="Failed"><Output><ErrorInfo><Message>no'
    b"</Message><StackTrace>at A in /a.cs:line 4</StackTrace></ErrorInfo></Output></UnitTestResult></Results></TestRun>"
)
WORDS = [b"", b"0", b"-1", b"1e400", b"nan", b"inf", b"9" * 30, b"2000000000", b"0.5", b"x", b"../..", b"\0", b"\xff"]
VALUES = [None, True, -1, 0, 2_000_000_000, 10**30, 0.5, "", "x", "\0", "file://[", [], [None], [[]], {}, {"x": None}]
fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")))
shares = st.floats(0, 1, exclude_max=True)


def read_with_every_reader(folder, original, data):
    report = folder / "report"
    report.write_bytes(data)
    for reader in (read_coverage, read_crap4j, read_tests, read_alerts, read_mutants):
        try:
            records = reader(report)
        except ReportError as error:
            assert str(report) in str(error) and "\n" not in str(error)
        else:
            if reader is read_coverage:
                assert_they_join(original.parent, records)


def assert_they_join(folder, records):
    sources = [file for file in FILES if file.parent == folder and language_of(file.name)]
    facts = [parse_source(file.name, file.read_bytes()) for file in sources]
    joined = join(folder, [file.name for file in sources], facts, records)
    assert all(0 <= m.covered <= m.executable for measures in joined.measures.values() for m in measures)


def slots(value):
    """Each (container, key) in a JSON document."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@fuzz
@given(st.sampled_from(list(REPORTS)), shares, st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes(tmp_path_factory, report, place, removed, inserted):
    data = REPORTS[report]
    start = int(place * len(data))
    read_with_every_reader(tmp_path_factory.getbasetemp(), report, data[:start] + inserted + data[start + removed :])


@fuzz
@given(st.sampled_from(list(REPORTS)), st.randoms(use_true_random=False), st.sampled_from(WORDS))
def test_a_replaced_word_or_number(tmp_path_factory, report, chance, word):
    data = REPORTS[report]
    start, end = chance.choice([found.span() for found in re.finditer(chance.choice([rb"\d+", rb"\w+"]), data)])
    read_with_every_reader(tmp_path_factory.getbasetemp(), report, data[:start] + word + data[end:])


@fuzz
@given(st.sampled_from([f for f in REPORTS if f.suffix in (".json", ".sarif")]), shares, st.sampled_from(VALUES))
def test_a_replaced_json_value(tmp_path_factory, report, place, value):
    document = json.loads(REPORTS[report])
    places = list(slots(document))
    container, key = places[int(place * len(places))]
    container[key] = value
    read_with_every_reader(tmp_path_factory.getbasetemp(), report, json.dumps(document).encode())
