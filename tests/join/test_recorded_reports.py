"""Real tools' reports, joined to real parses. A function's name says what its measure must be."""

import pytest

from scorecard.engines.coverage import join
from scorecard.formats.coverage import read_coverage, read_crap4j
from scorecard.languages import language_of
from scorecard.syntax import parse_source
from support import FIXTURES, last_name

RECORDED = FIXTURES / "coverage"
REPORTS = sorted(f"{f.parent.name}/{f.name}" for f in RECORDED.glob("*/*") if f.is_file() and not language_of(f.name))
REPORTS.remove("php/crap4j.xml")
SHARES = {"full": 1, "main": 1, "never": 0, "half": 0.5}
BASES = {"excluded": "excluded", "missing": "missing", "not": "not_built"}
LAMBDAS = {"full_lambda", "never_lambda"}
CANNOT_TELL = {
    "python/coveragepy.json": LAMBDAS,
    "python/coveragepy.lcov": LAMBDAS,
    "python/coveragepy.xml": LAMBDAS | {"full_first", "never_short"},
}
"""Functions on a line that runs when they are defined, in a report that does not record calls."""


def measures(report, source):
    folder = (RECORDED / report).parent
    sources = [file.name for file in folder.iterdir() if language_of(file.name)]
    (path,) = [name for name in sources if name.lower().startswith(source)]
    facts = parse_source(path, (folder / path).read_bytes())
    joined = join(folder, sources, [facts], read_coverage(RECORDED / report))
    assert not joined.findings
    return [(last_name(row.symbol), m) for row, m in zip(facts.functions, joined.measures[path], strict=True)]


def share(measure):
    return measure.covered / measure.executable if measure.basis == "measured" else measure.basis


@pytest.mark.parametrize("report", REPORTS)
def test_each_function_measures_what_its_name_says(report):
    found = dict(measures(report, "shapes"))
    expected = {name: (SHARES | BASES)[name.partition("_")[0]] for name in found}
    expected |= dict.fromkeys(CANNOT_TELL.get(report, ()), "missing")
    assert {name: share(measure) for name, measure in found.items()} == expected
    assert found["half"].executable == 4 and found["half"].uncovered_lines


@pytest.mark.parametrize("report", ["c8.json", "nyc.json", "nyc.lcov"])
def test_anonymous_functions_that_share_a_line(report):
    assert [share(measure) for _, measure in measures(f"javascript/{report}", "callbacks")] == [1, 0, 1, 0]


def test_a_call_that_the_report_cannot_show_is_never_credited():
    shares = [share(measure) for _, measure in measures("javascript/c8.lcov", "callbacks")]
    assert shares == ["missing", "missing", 1, "missing"]


def test_go_lists_the_statements_of_a_block_and_not_its_opening_brace():
    (line,) = dict(measures("go/go.out", "shapes"))["half"].uncovered_lines
    assert (RECORDED / "go/shapes.go").read_text().split("\n")[line - 1].strip() == "y++; y++"


def test_crap4j_has_its_own_numbers():
    methods = {method.name: method for method in read_crap4j(RECORDED / "php/crap4j.xml")}
    half = methods["half"]
    assert (half.class_name, half.cc, half.coverage, half.crap) == ("Shapes", 2, 0.5, 2.5)
    assert read_crap4j(RECORDED / "php/clover.xml") is None
