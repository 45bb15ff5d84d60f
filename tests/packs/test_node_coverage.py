"""V8 reports as users supply them, and coverage pragmas."""

import json
import subprocess
from bisect import bisect_right

import pytest

from scorecard.engines.coverage.javascript_pragmas import ignored_lines, ignores_file
from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage
from scorecard.formats.coverage.source_map import SourceMap
from support import environment, require

SOURCE = "// 🙂 é\nfunction f(x) {\nif (x) {\nreturn 1;\n}\nreturn 2;\n}\nfunction g() {\nreturn 3;\n}\nf(1);\n"


def ran(record, line):
    return record.marks[bisect_right([place for place, _ in record.marks], (line, 0)) - 1][1]


@pytest.mark.parametrize("name", ["a b.cjs", "a b.mjs"])
@pytest.mark.parametrize("text", [SOURCE, "\ufeff" + SOURCE.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_a_report_from_another_folder_is_read_while_its_source_is_unchanged(tree, name, text):
    require("node")
    tree.write({name: text})
    subprocess.run(["node", name], cwd=tree.path, env=environment(NODE_V8_COVERAGE="raw"), check=True)
    moved = tree.path.rename(tree.path.with_name("moved"))
    (report,) = (moved / "raw").iterdir()
    (record,) = read_coverage(report)
    assert record.path.endswith(f"/{name}")
    assert [ran(record, line) for line in (3, 4, 6, 9, 11)] == [True, True, False, False, True]

    (moved / name).write_text(f"\n\n{SOURCE}")
    assert read_coverage(report) == []


def mapped_report(tree, mappings):
    ranges = [{"startOffset": 0, "endOffset": 20, "count": 1}, {"startOffset": 5, "endOffset": 10, "count": 0}]
    cached = {"lineLengths": [20], "data": {"sources": ["webpack://app/./src/a.ts"], "mappings": mappings}}
    report = {
        "result": [{"url": "file:///ci/out.js", "functions": [{"ranges": ranges}]}],
        "source-map-cache": {"file:///ci/out.js": cached},
    }
    return tree.write({"v8.json": json.dumps(report)}).path / "v8.json"


def test_a_line_that_the_build_dropped_never_ran(tree):
    (record,) = read_coverage(mapped_report(tree, "AAAA,KACA,MACA,CAEA"))
    assert record.path == "src/a.ts"
    assert [ran(record, line) for line in range(1, 7)] == [True, False, True, False, True, False]


@pytest.mark.parametrize("mappings", ["AA!A", "AAAg"])
def test_a_damaged_source_map_is_named(tree, mappings):
    with pytest.raises(ReportError, match="source map"):
        read_coverage(mapped_report(tree, mappings))


def test_long_and_negative_steps():
    segments = SourceMap(mappings="gBAgBgB,C;ACDD").segments()
    assert list(segments) == [((1, 16), 0, (17, 16)), ((2, 0), 1, (16, 15))]


@pytest.mark.parametrize(
    "text",
    [
        "a\n/* c8 ignore next */ !\nif (b) { !\n  c\n}",
        "a /* c8 ignore next */ !\nb",
        "a('b') /* c8 ignore next */ !\nb",
        "a = 'b' + '/* c8 ignore start */'\nb",
        "/* v8 ignore next 2 */ !\na !\nb !\nc",
        "a\n/* c8 ignore start */ !\nb !\n/* c8 ignore stop */\nc",
        "/* node:coverage disable */ !\nb !\n/* node:coverage enable */\nc",
        "// istanbul ignore next: why\n/** Doc. */\nfunction f( !\n  a, !\n) { !\n  b !\n} !\nc",
        "/* istanbul ignore if */\nif (a) {\n  b !\n} else {\n  c\n}",
        "/* istanbul ignore else */\nif (a) {\n  b\n} else { !\n  c !\n} !\nd",
        "/* istanbul ignore else */\nif (a) {\n  b\n}\nd",
        "if (a || /* istanbul ignore next */ b) {\n  c\n}",
        "on('x', /* istanbul ignore next */ () => {\n  c !\n}) !\nd",
    ],
)
def test_pragmas_name_the_lines_marked(text):
    marked = {number for number, line in enumerate(text.split("\n"), 1) if line.endswith(" !")}
    assert ignored_lines(text.replace(" !", "").split("\n")) == marked
    assert not ignores_file(text.split("\n")) and ignores_file(["/* istanbul ignore file */", *text.split("\n")])
