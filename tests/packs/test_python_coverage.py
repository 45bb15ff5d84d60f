"""The Python pack measures every process of a suite, under the project's own exclusions."""

import ast
import os
import subprocess
from pathlib import Path

import pytest

from scorecard_packs.python import calls
from scorecard_packs.python.helpers import sc_lines
from support import PYPROJECT, Tree, py_function, py_project

ONLY_TESTS = ("--skip", "compile,lint,secrets")
CHILDREN = """\
import multiprocessing
import os
import subprocess
import sys
import threading
import unittest

import app


class Children(unittest.TestCase):
    def test_subprocess(self):
        env = {**os.environ, "PYTHONPATH": os.path.dirname(app.__file__)}
        done = subprocess.run([sys.executable, "-c", "import app; app.child(0)"], env=env, cwd="/", capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_pools(self):
        for method, function in (("fork", app.forked), ("spawn", app.spawned)):
            with multiprocessing.get_context(method).Pool(1) as pool:
                self.assertEqual(pool.map(function, [0]), [-1])

    def test_thread(self):
        thread = threading.Thread(target=app.threaded, args=[0])
        thread.start()
        thread.join()
"""
CALLED = ("child", "forked", "spawned", "threaded")
PROCESSES = {
    "pyproject.toml": PYPROJECT,
    "app.py": "".join(py_function(name, 1) for name in (*CALLED, "never")),
    "test_app.py": CHILDREN,
}


def assert_every_process_was_measured(run):
    assert run.status("tests") == ["pass"], run.out
    assert [run.row(name)["coverage"] for name in (*CALLED, "never")] == [1, 1, 1, 1, 0]


def test_workers_and_children_are_measured_despite_pytest_cov(tmp_path):
    tree = Tree(tmp_path / "caf\u00e9, $1")
    settings = "[pytest]\naddopts = -n 1 --cov=app --cov-report=xml --cov-fail-under=100\n"
    # xdist's workers have a thread, and newer Pythons warn about a fork then.
    settings += "filterwarnings =\n  error\n  ignore:This process:DeprecationWarning\n"
    assert_every_process_was_measured(tree.commit(PROCESSES | {"pytest.ini": settings}).analyze(*ONLY_TESTS))
    assert tree.git("status", "--porcelain") == ""


def use_python(tree, version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    python = next(pyenv.glob(f"versions/{version}.*/bin/python"), None) or pytest.skip(f"pyenv has no {version}")
    subprocess.run([python, "-m", "venv", "--without-pip", tree.path / ".venv"], check=True)


@pytest.mark.parametrize("version", ["3.8", "3.13"])
def test_other_versions_with_no_coverage_package(tree, version):
    use_python(tree, version)
    assert_every_process_was_measured(tree.write(PROCESSES).analyze(*ONLY_TESTS))


def test_omit_rules_and_pragmas_exclude_but_a_source_list_does_not(tree):
    settings = (
        "[run]\nbranch = true\nsource = elsewhere\nomit = */legacy.py\nplugins = not_installed\n"
        "[report]\nfail_under = 100\nexclude_also = def debug\n"
    )
    extra = py_function("debug", 7) + py_function("waived", 7).replace(":\n", ":  # pragma: no cover\n", 1)
    files = {".coveragerc": settings, "src/demo/legacy.py": py_function("old", 7), "tool.py": py_function("idle", 2)}
    run = tree.write(py_project(extra) | files).analyze(*ONLY_TESTS)
    assert [run.row(name)["basis"] for name in ("debug", "waived", "old")] == ["excluded"] * 3
    assert (run.code, run.row("tested")["coverage"], run.row("idle")["coverage"]) == (0, 1, 0)

    run = tree.write({".coveragerc": ""}).analyze(*ONLY_TESTS)
    assert [run.row(name)["coverage"] for name in ("debug", "waived", "old")] == [0, None, 0]


INLINE = """\
import functools
def called(): return 1
def uncalled(): return 2
@functools.lru_cache(1)
def wrapped(
    x,
): return x
def threaded(): pass
pair = {"é": 0, "first": lambda x: x + 1, "second": lambda x: x - 1}
inner, unused = (lambda: lambda: [1]), (lambda: [2])
table = {
    "taken": lambda: 3,
    "left": lambda: 4,
}
class Box:
    size = property(lambda self: 5)
"""
INLINE_TEST = """\
import threading, unittest, app
class Calls(unittest.TestCase):
    def test_some(self):
        thread = threading.Thread(target=app.threaded)
        thread.start()
        thread.join()
        self.assertTrue(app.called() and app.wrapped(1) and app.pair["second"](3) and app.table["taken"]())
        self.assertEqual(app.inner()(), 1)
"""


@pytest.mark.parametrize("version", [None, "3.8", "3.12", "3.13"])
def test_calls_settle_functions_that_share_the_line_that_defines_them(tree, version):
    if version:
        use_python(tree, version)
    run = tree.write({"pyproject.toml": PYPROJECT, "app.py": INLINE, "test_app.py": INLINE_TEST}).analyze(*ONLY_TESTS)
    by_line = {}
    for row in run.rows:
        by_line.setdefault(row["start_line"], set()).add(row["coverage"])
    pair = {None} if version == "3.8" else {0, 1}  # Code has columns from 3.11.
    assert by_line == {2: {1}, 3: {0}, 5: {1}, 8: {1}, 9: pair, 10: pair, 12: {1}, 13: {0}, 16: {0}}
    assert run.row("second")["coverage"] == (None if version == "3.8" else 1)


@pytest.mark.parametrize(
    ("source", "watched"),
    [
        ("def f(a: int, b=lambda: 1) -> int:  # lambda\n\n    return g(lambda: 1)\n", False),
        ("class A:\n    def f(\n        a,\n    ):\n        g(lambda: 1)\n    def g(): ...\n", False),
        ("class A:\n    def f(a):\n        pass\n    g = lambda: 1\n", True),
        ("async def f(a: int) -> list[int]: return a\r\n", True),
    ],
)
def test_calls_are_recorded_only_where_lines_cannot_tell(source, watched):
    assert calls._may_hold(source) == watched


def test_the_functions_whose_lines_cannot_show_a_call():
    source = "def short(): return 1\ndef long():\n    return lambda: 2\npair = lambda: 3, lambda: 4\n"
    found = [(f["name"], f["start"], f["has_namesake"]) for f in sc_lines.inline_functions(ast.parse(source), source)]
    assert found == [("short", (1, 0), False), ("<lambda>", (4, 7), True), ("<lambda>", (4, 18), True)]


def test_a_suite_that_uses_coverage_py_itself_is_still_measured(tree):
    files = py_project() | {"tests/conftest.py": "import coverage\n\ncoverage.Coverage(data_file=None)\n"}
    assert tree.write(files).analyze(*ONLY_TESTS).row("tested")["coverage"] == 1
