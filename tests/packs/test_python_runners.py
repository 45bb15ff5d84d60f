"""The Python pack runs each kind of suite, and says why when it cannot."""

import subprocess
import sys

from support import PYPROJECT, py_function, py_project, py_test

ONLY_TESTS = ("--skip", "compile,lint,secrets")
CASE = "import unittest\n\nfrom app import f\n\n\nclass T(unittest.TestCase):\n    def test_f(self):\n"
APP = {"pyproject.toml": PYPROJECT, "app.py": py_function("f", 2)}
DJANGO = {
    "requirements.txt": "Django\n",
    "manage.py": "import os\nimport sys\n\nfrom django.core.management import execute_from_command_line\n\n"
    "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'settings')\nexecute_from_command_line(sys.argv)\n",
    "settings.py": "DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'db'}}\n",
    "shop/__init__.py": "",
    "shop/prices.py": py_function("price", 2),
    "shop/tests.py": "from django.test import TestCase\n\nfrom .prices import price\n\n\nclass Prices(TestCase):\n"
    "    def test_good(self):\n        self.assertEqual(price(0), 10)\n\n"
    "    def test_bad(self):\n        self.assertEqual(price(1), 0)\n",
}


def bare_venv(tree):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tree.path / ".venv"], check=True)
    (site,) = tree.path.glob(".venv/lib/*/site-packages")
    return site


def counts(run):
    return [run.card["metrics"]["tests"][outcome] for outcome in ("passed", "failed", "skipped")]


def test_pytest_locates_every_kind_of_failure(tree):
    files = {
        "pytest.ini": "[pytest]\naddopts = -x --junitxml=report.xml --cov=demo -p no:pytest_cov\n",
        "tests/test_a.py": "import pytest\n\n\n@pytest.fixture\ndef broken():\n    raise OSError('no')\n\n\n"
        "def test_setup(broken):\n    pass\n\n\ndef test_sum():\n    x = 1\n    assert x == 2\n\n\n"
        "@pytest.mark.skip\ndef test_later():\n    pass\n",
        "tests/test_b.py": "import os\nimport demo.gone\n",
        "tests/test_c.py": "import declared_nowhere\n",
    }
    run = tree.commit(py_project() | files).analyze(*ONLY_TESTS)
    places = [("tests/test_a.py", 6), ("tests/test_a.py", 15), ("tests/test_b.py", 2), ("tests/test_c.py", 1)]
    assert (run.code, run.places("test.failed"), counts(run)) == (1, places, [1, 4, 1])
    assert "No module named 'demo.gone'" in run.found("test.failed")[2]["message"]
    assert (run.row("tested")["coverage"], tree.git("status", "--porcelain")) == (1, "")


def test_a_conftest_that_cannot_load_is_a_failure(tree):
    run = tree.write(py_project() | {"tests/conftest.py": "\nfrom demo.core import gone\n"}).analyze(*ONLY_TESTS)
    assert (run.code, run.places("test.failed")) == (1, [("tests/conftest.py", 2)])


def test_a_runner_that_vanishes_does_not_pass(tree):
    files = {"tests/test_exit.py": "import os\n\n\ndef test_exit():\n    os._exit(0)\n"}
    run = tree.write(py_project() | files).analyze(*ONLY_TESTS)
    assert (run.code, run.status("tests")) == (2, ["unavailable"])


def test_nothing_collected_is_skipped(tree):
    files = {"pytest.ini": "[pytest]\naddopts = -p no:cacheprovider --strict-config\n"}
    assert tree.write(APP | files).analyze(*ONLY_TESTS).status("tests") == ["skipped"]


def test_an_uninstalled_dependency_names_the_install_command(tree):
    files = {"requirements.txt": "some-absent-package>=1\n", "tests/test_dep.py": "import another_name\n"}
    run = tree.write(py_project() | files).analyze(*ONLY_TESTS)
    assert (run.code, run.status("tests"), run.found("test.failed")) == (2, ["unavailable"], [])
    assert "pip install -e . -r requirements.txt" in run.out


def test_unittest_in_a_bare_venv_tests_the_checkout(tree):
    site = bare_venv(tree)
    (site / "app.py").write_text("raise SystemExit('the installed copy')\n")
    files = {
        "pyproject.toml": PYPROJECT,
        "src/app.py": py_function("f", 2),
        "tests/one/test_app.py": CASE + "        self.assertEqual(f(0), 10)\n",
        "tests/two/test_app.py": CASE + "        for x in (1, 2):\n            with self.subTest(x):\n"
        "                self.assertEqual(f(x), 0)\n",
        "tests/test_broken.py": "from app import gone\n",
        "tests/test_skipped.py": "import unittest\n\nraise unittest.SkipTest('later')\n",
    }
    run = tree.write(files).analyze(*ONLY_TESTS)
    assert run.places("test.failed") == [("tests/test_broken.py", 1), ("tests/two/test_app.py", 10)]
    assert (counts(run), run.row("f")["coverage"]) == ([1, 2, 1], 1)
    assert not [path for path in tree.path.rglob("__pycache__") if ".venv" not in path.parts]


def test_unittest_never_passes_over_tests_written_for_pytest(tree):
    bare_venv(tree)
    tree.write(APP | {"test_app.py": CASE + "        self.assertEqual(f(0), 10)\n"})
    for style in (py_test("app", "f", 2), "class TestPlain:\n    def test_it(self):\n        assert False\n"):
        run = tree.write({"test_more.py": style}).analyze(*ONLY_TESTS)
        assert (run.code, run.status("tests")) == (2, ["unavailable"])
        assert "pytest" in run.gate("tests")["reason"]


def test_django_under_its_own_runner_and_under_pytest(tree):
    run = tree.commit(DJANGO).analyze(*ONLY_TESTS)
    assert run.card["runs"][0]["command"].endswith("$TMP/results.json manage.py test --noinput")
    assert (run.places("test.failed"), counts(run)) == ([("shop/tests.py", 11)], [1, 1, 0])
    assert (run.row("price")["coverage"], tree.git("status", "--porcelain")) == (1, "")

    run = tree.write({"shop/test_more.py": "def test_db(db):\n    assert db is None\n"}).analyze(*ONLY_TESTS)
    assert (run.places("test.failed"), counts(run)) == ([("shop/tests.py", 11)], [2, 1, 0])


def test_a_suite_whose_every_test_is_skipped_has_not_passed(tree):
    skipped = "import pytest\n\n\n@pytest.mark.skip\ndef test_a():\n    assert 0\n"
    run = tree.write({"pyproject.toml": PYPROJECT, "tests/test_a.py": skipped}).analyze("--skip", "compile,lint")
    assert (run.status("tests"), run.gate("tests")["reason"]) == (["skipped"], "every test was skipped")
