import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorecard.engines.coverage import Measure, join
from scorecard.formats.records import Block, FileCoverage, FunctionRecord
from scorecard.syntax import parse_source
from support import Tree, py_function

F = py_function("f", 2)
RAN = dict.fromkeys(range(1, 5), True)
GO = "package a\n\nfunc F() int {\n\treturn 1\n}\n"


def joined(root, files, *report, scored=None):
    Tree(root).write(files)
    facts = [parse_source(path, (root / path).read_bytes()) for path in scored or files]
    return join(root, list(files), facts, report)


def bases(result):
    return [measure.basis for measures in result.measures.values() for measure in measures]


def test_an_empty_report_leaves_every_row_missing(tmp_path):
    files = {"a.py": F + "def empty(): ...\n", "a.go": "//go:build windows\n\n" + GO}
    assert bases(joined(tmp_path, files)) == ["missing"] * 3


@pytest.mark.parametrize("lines", [{}, {1: True}, {90: True}])
def test_a_record_without_the_rows_lines_is_not_an_exclusion(tmp_path, lines):
    assert bases(joined(tmp_path, {"a.py": F}, FileCoverage(path="a.py", lines=lines))) == ["missing"]


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        (["unloaded"], Measure("measured", 0, 3, (2, 3, 4))),
        (["omitted", "unloaded"], Measure("excluded")),
        (["not_built"], Measure("not_built")),
        (["not_built", "measured", "omitted"], Measure("measured", 3, 3)),
    ],
)
def test_file_states(tmp_path, states, expected):
    report = [FileCoverage(path="a.py", state=state, lines=RAN if state == "measured" else {}) for state in states]
    assert joined(tmp_path, {"a.py": F}, *report).measures == {"a.py": [expected]}


def test_a_constrained_file_is_not_built_only_if_its_folder_was_measured(tmp_path):
    constrained = "//go:build windows\n\n" + GO
    files = {"a/a.go": GO, "a/win.go": constrained, "a/plain.go": GO, "b/win.go": constrained}
    record = FileCoverage(path="a/a.go", blocks=[Block((3, 13), (5, 1), True)], count_statements=True)
    assert bases(joined(tmp_path, files, record)) == ["measured", "not_built", "missing", "missing"]


def test_marks_are_read_at_statements_and_any_record_wins(tmp_path):
    files = {"a.js": "function f(x) {\n  if (x)\n    return 1;\n  return 2;\n}\nconst g = a => b => 1;\n"}
    tail = [((5, 1), True), ((6, 15), False), ((6, 21), True)]
    first = FileCoverage(path="a.js", marks=[((1, 0), True), ((4, 2), False), *tail])
    second = FileCoverage(path="a.js", marks=[((1, 0), True), ((3, 4), False), ((3, 13), True), *tail])
    curried = [Measure("measured", 1, 1), Measure("measured", 0, 1, (6,))]
    assert joined(tmp_path, files, first).measures["a.js"] == [Measure("measured", 2, 3, (4,)), *curried]
    assert joined(tmp_path, files, first, second).measures["a.js"] == [Measure("measured", 3, 3), *curried]


@pytest.mark.parametrize(
    ("source", "executable"),
    [
        ("/* istanbul ignore next */\nfunction f() {\n  a();\n  b();\n}\n", 0),
        ("/* istanbul ignore file */\n\nlet x;\nfunction f() {\n  a();\n}\n", 0),
        ("/* c8 ignore start */\nfunction f() {\n  a();\n}\n/* c8 ignore stop */\n", 0),
        ("function f() {\n  /* v8 ignore next 2 */\n  a();\n  b();\n  c();\n}\n", 1),
        ("function f() {\n  a(); /* c8 ignore next */\n  b();\n}\n", 1),
        ("function f() {\n  /* istanbul ignore next */\n  a();\n  b();\n}\n", 1),
        ("/* istanbul ignore next */\nlet x = 1;\nfunction f() {\n  a();\n}\n", 1),
        ("const text = '/* istanbul ignore file */';\nfunction f() {\n  a();\n}\n", 1),
        ("/* c8 ignore start */\nfunction f() {\n  a();\n}\n", 0),
        ("/* c8 ignore next */\nfunction f() {\n  a();\n  b();\n}\n", 0),
    ],
)
@pytest.mark.parametrize("data", [{"marks": [((1, 0), False)]}, {"lines": dict.fromkeys(range(1, 9), False)}])
def test_javascript_pragmas_apply_to_every_report_alike(tmp_path, source, executable, data):
    (measure,) = joined(tmp_path, {"a.js": source}, FileCoverage(path="a.js", **data)).measures["a.js"]
    assert (measure.basis, measure.executable) == ("measured" if executable else "excluded", executable)


def test_a_pragma_that_the_tool_disregarded_excludes_nothing(tmp_path):
    source = F.replace(":\n", ":  # pragma: no cover\n", 1)
    assert bases(joined(tmp_path, {"a.py": source}, FileCoverage(path="a.py", lines=RAN))) == ["measured"]


def test_function_records_settle_rows_that_have_no_lines(tmp_path):
    files = {"a.py": F + py_function("g", 2) + "h = lambda: 1\n"}
    calls = [FunctionRecord(1, False), FunctionRecord(7, True), FunctionRecord(13, True)]
    assert joined(tmp_path, files, FileCoverage(path="a.py", functions=calls)).measures["a.py"] == [
        Measure("measured", 0, 3, (2, 3, 4)),
        Measure("missing"),
        Measure("measured", 1, 1),
    ]


def test_unmatched_paths_make_two_findings_at_most(tmp_path):
    files = dict.fromkeys(["a/util.py", "b/util.py", "tests/a/t.py", "tests/b/t.py"], F)
    quiet = ["t.py", "tests/a/t.py", "/usr/lib/python3.11/os.py", "page.jinja"]
    report = [FileCoverage(path=path, lines=RAN) for path in ["util.py", "gone.py", "lost.py", *quiet]]
    result = joined(tmp_path, files, *report, scored=["a/util.py"])
    assert bases(result) == ["missing"]
    assert [(f.rule, f.evidence["paths"]) for f in result.findings] == [
        ("coverage.unmatched", ["util.py"]),
        ("coverage.unmatched", ["gone.py", "lost.py"]),
    ]
    assert "a/util.py or b/util.py" in result.findings[0].message


def test_a_generated_namesake_is_not_credited(tmp_path):
    report = [FileCoverage(path=path, lines=RAN) for path in ("/ci/main.py", "/ci/gen/util.py")]
    assert bases(joined(tmp_path, {"main.py": F, "util.py": F}, *report)) == ["measured", "missing"]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.data(), st.lists(st.dictionaries(st.integers(1, 12), st.booleans()), min_size=1, max_size=4))
def test_records_merge_per_line_in_any_order(tmp_path_factory, data, records):
    root, files = tmp_path_factory.getbasetemp() / "merging", {"a.py": py_function("f", 5)}
    body = {line for lines in records for line in lines if 2 <= line <= 10}
    hit = {line for line in body if any(lines.get(line) for lines in records)}
    expected = Measure("measured", len(hit), len(body), tuple(sorted(body - hit))) if body else Measure("missing")
    report = [FileCoverage(path="a.py", lines=lines) for lines in data.draw(st.permutations(records))]
    assert joined(root, files, *report).measures == {"a.py": [expected]}
