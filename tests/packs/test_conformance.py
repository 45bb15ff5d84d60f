"""Every pack's real tools go through the same five cases.

A pack joins with a file in `conformance/`, named after it, that defines:
- TOOLS: the programs that it needs on PATH;
- CLEAN: a project with two source files, whose one function `tested` is fully covered;
- BROKEN: the second source file, with a compile error on line BROKEN_LINE;
- FAILING: one test file with a failing test, or None where the test tool cannot be installed;
- RISKY: source files that add `untested`, of complexity 7;
- optionally MEASURED = False, where the host has no coverage tool.
"""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import require

CASES = sorted(Path(__file__).with_name("conformance").glob("*.py"))


@pytest.fixture(params=CASES, ids=lambda path: path.stem)
def case(request, tree):
    case = SimpleNamespace(**{"MEASURED": True, "pack": request.param.stem, **runpy.run_path(str(request.param))})
    require(*case.TOOLS)
    tree.commit(case.CLEAN)
    return case


def test_a_clean_project_passes_and_is_left_as_it_was(case, tree):
    run = tree.analyze()
    tests = "pass" if case.FAILING else "skipped"
    assert (run.code, run.card["pack"], run.status("types", "tests", "crap")) == (0, case.pack, ["pass", tests, "pass"])
    assert run.row("tested")["coverage"] == (1 if case.MEASURED else None)
    assert tree.git("diff", "--name-only") == ""


def test_a_compile_error_in_the_second_file(case, tree):
    run = tree.write(case.BROKEN).analyze()
    assert (run.code, run.status("types", "tests")) == (1, ["fail", "skipped"])
    assert run.places("compile.error") == [(*case.BROKEN, case.BROKEN_LINE)]


def test_a_failing_test_and_an_untested_complex_function(case, tree):
    """Two cases in one run, which also shows that coverage outlives a failing test."""
    run = tree.write((case.FAILING or {}) | case.RISKY).analyze()
    assert [finding["file"] for finding in run.found("test.failed")] == list(case.FAILING or ())
    assert (run.code, [finding["symbol"] for finding in run.found("crap.")]) == (1, [run.row("untested")["symbol"]])
    assert run.row("untested")["crap"] == 56
    assert [run.row(name)["coverage"] for name in ("tested", "untested")] == ([1, 0] if case.MEASURED else [None, None])


def test_a_missing_tool_is_never_a_pass(case, tree, tmp_path):
    run = tree.analyze(PATH=tmp_path)
    assert (run.code, run.status("types")) == (2, ["unavailable"])
    assert all(finding["suggested_action"] for finding in run.found("engine.unavailable"))
