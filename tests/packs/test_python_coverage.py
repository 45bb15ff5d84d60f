"""The Python pack measures every process of a suite, under the project's own exclusions."""

import os
import subprocess
from pathlib import Path

import pytest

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
    settings = "[pytest]\naddopts = -n 1 --cov=app --cov-report=xml --cov-fail-under=100\nfilterwarnings = error\n"
    assert_every_process_was_measured(tree.commit(PROCESSES | {"pytest.ini": settings}).analyze(*ONLY_TESTS))
    assert tree.git("status", "--porcelain") == ""


@pytest.mark.parametrize("version", ["3.8", "3.13"])
def test_other_versions_with_no_coverage_package(tree, version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    python = next(pyenv.glob(f"versions/{version}.*/bin/python"), None) or pytest.skip(f"pyenv has no {version}")
    subprocess.run([python, "-m", "venv", "--without-pip", tree.path / ".venv"], check=True)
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
