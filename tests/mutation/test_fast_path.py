"""Python's forked runs give the verdicts that fresh runs of the whole suite would."""

import os
import socket

import pytest

from mutation_support import verdicts
from support import PYPROJECT, environment


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD=1))


def judged(tree, files):
    statuses, fresh = verdicts(tree.write({"pyproject.toml": PYPROJECT} | files).path, fast=True, workers=1)
    return {after: status for (_, _, after), status in statuses.items()}, fresh


TRAPS = """import functools

SEEN = []


def hollow(a):
    return abs(a)


@functools.cache
def cached():
    return 7


def for_fixture():
    return 8


def record(a):
    SEEN.append(a + 1)


def in_child():
    return 9


def closure(a):
    def inner():
        return a

    return inner


HELD = closure(5)


def spin(n):
    while n:
        n = max(0, n - 1)
"""
TRAP_TESTS = """import app


def test_runs_them_all(eight):
    app.hollow(1), app.cached(), app.record(1), app.spin(2)


def test_what_was_left_behind():
    assert app.SEEN == [2]


def test_closure():
    assert app.HELD() == 5
"""
ELSEWHERE = """import subprocess, sys
import app


def test_cache():
    assert app.cached() == 7


def test_fixture(eight):
    assert eight == 8


def test_child():
    assert subprocess.run([sys.executable, "-c", "import app; exit(app.in_child())"]).returncode == 9
"""


def test_results_that_reach_tests_which_never_run_the_line(tree):
    files = {"pyproject.toml": PYPROJECT, "app.py": TRAPS, "test_a.py": TRAP_TESTS, "test_b.py": ELSEWHERE}
    files["conftest.py"] = (
        "import app, pytest\n@pytest.fixture(scope='session')\ndef eight():\n    return app.for_fixture()\n"
    )
    statuses, fresh = verdicts(tree.write(files).path, fast=True, workers=1)
    assert {(line, status) for (_, line, _), status in statuses.items() if status != "killed"} == {
        (7, "survived"),
        (38, "survived"),
        (39, "timeout"),
    }
    assert len(statuses) == 9
    assert fresh == 0


def test_a_test_that_needs_an_earlier_one_kills_nothing_by_running_alone(tree):
    files = {
        "app.py": "def f(a):\n    return abs(a)\n",
        "test_a.py": "import app\ndef test_first():\n    app.ready = True\n"
        "def test_second():\n    app.f(1)\n    assert app.ready\n",
    }
    assert judged(tree, files) == ({"return None": "survived"}, 0)


def test_a_module_that_a_test_imports_late_or_runs_as_text(tree):
    files = {
        "late.py": "def f():\n    return 3\nTHREE = f()\n",
        "script.py": "def g():\n    return True\n",
        "test_a.py": "def test_late():\n    import late\n    late.f()\n"
        "def test_loads():\n    import script\n    script.g()\n",
        "test_b.py": "import runpy\ndef test_value():\n    import late\n    assert late.THREE == 3\n"
        "def test_text():\n    assert runpy.run_path('script.py')['g']()\n",
    }
    assert judged(tree, files) == ({"return 0": "killed", "return False": "killed"}, 0)


def test_a_failure_with_a_port_open_is_left_to_a_fresh_run(tree):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    test = f"import app, socket\ndef test_it():\n    socket.socket().bind(('127.0.0.1', {port}))\n    assert app.f()\n"
    assert judged(tree, {"app.py": "def f():\n    return 1\n", "test_a.py": test}) == ({"return 0": "killed"}, 1)


ON_IMPORT = """def checked():
    return 1
def hollow():
    return 2
def far():
    return 3
def divisor():
    return 4
def going():
    return 5
CHECKED, HOLLOW, FAR, QUARTER, GOING = checked(), hollow(), far(), 1 / divisor(), going()
"""


@pytest.mark.parametrize("conftest", [{}, {"conftest.py": "import app\n"}], ids=["bare", "conftest"])
def test_lines_that_run_on_import_need_no_new_interpreter(tree, conftest):
    files = {
        "pyproject.toml": PYPROJECT,
        "app.py": ON_IMPORT,
        "test_a.py": "import app\ndef test_near():\n    assert app.checked() and app.CHECKED\n",
        "test_b.py": "import app, pytest\ndef test_far():\n    assert app.FAR\n"
        "def test_leaves():\n    app.GOING or pytest.exit('gone', 0)\n",
    }
    statuses, fresh = verdicts(tree.write(files | conftest).path, fast=True, workers=1)
    by_line = {line: status for (_, line, _), status in statuses.items()}
    assert by_line == {2: "killed", 4: "survived", 6: "killed", 8: "killed", 10: "killed"}
    assert fresh == 1


def test_a_file_that_needs_another_kills_nothing_by_running_alone(tree):
    files = {
        "app.py": "def f():\n    return 1\nf()\n",
        "test_a.py": "import app\napp.ready = True\n",
        "test_b.py": "import app\ndef test_it():\n    app.f()\n    assert app.ready\n",
    }
    assert judged(tree, files) == ({"return 0": "survived"}, 0)


def test_a_suite_that_fails_only_when_forked_kills_nothing(tree):
    files = {
        "app.py": "def f():\n    return 1\nf()\n",
        "conftest.py": "def pytest_sessionfinish(session):\n"
        "    session.exitstatus = int(session.config.option.assertmode == 'plain')\n",
        "test_a.py": "import app\ndef test_it():\n    app.f()\n",
    }
    assert judged(tree, files) == ({"return 0": "survived"}, 1)


def test_a_mutant_that_slows_the_last_killer_is_no_timeout(tree):
    files = {
        "app.py": "def f():\n    return 1\ndef g():\n    return True\n",
        "test_a.py": "import app, time\ndef test_it():\n    assert app.f()\n    until = time.process_time() + 0.3\n"
        "    while not app.g() and time.process_time() < until:\n        pass\n",
    }
    assert judged(tree, files) == ({"return 0": "killed", "return False": "survived"}, 0)


APP = "def checked():\n    return 1\ndef hollow():\n    return True\ndef shared():\n    return 'a'\n"
CASES = """
class Cases({base}):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.value = app.shared()

    def test_a(self):
        {extra}
        self.assertEqual(app.checked(), 1)
        app.hollow()

    def test_b(self):
        self.assertEqual(self.value, "a")
"""
UNITTEST = {
    "app.py": APP,
    "test_app.py": "import app, unittest\ndef load_tests(loader, tests, pattern):\n    return tests\n"
    + CASES.format(base="unittest.TestCase", extra=""),
}
DJANGO = {
    "app.py": APP,
    "manage.py": "import os, sys\nfrom django.core.management import execute_from_command_line\n"
    "os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'settings')\nexecute_from_command_line(sys.argv)\n",
    "settings.py": "SECRET_KEY = 'x'\nINSTALLED_APPS = ['django.contrib.contenttypes']\n"
    "DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'db.sqlite3'}}\n",
    "test_app.py": "import app, django.test\nfrom django.contrib.contenttypes.models import ContentType\n"
    + CASES.format(base="django.test.TestCase", extra="ContentType.objects.create(app_label='a', model='b')"),
}


@pytest.mark.parametrize("files", [UNITTEST, DJANGO], ids=["unittest", "django"])
def test_the_other_runners_fork_too(tree, files):
    expected = {"return 0": "killed", "return False": "survived", "return None": "killed"}
    assert judged(tree, files) == (expected, 0)
    plain, _ = verdicts(tree.path, fast=False)
    assert {after: status for (_, _, after), status in plain.items()} == expected


def test_a_child_process_that_runs_the_original_leaves_no_survivor(tree):
    test = (
        f"import subprocess, sys\ndef test_it():\n    subprocess.run([sys.executable, {str(tree.path / 'app.py')!r}])\n"
    )
    tree.write({"pyproject.toml": PYPROJECT, "app.py": "def f():\n    return 1\nf()\n", "test_a.py": test})
    assert verdicts(tree.path, fast=True)[0] == {}
