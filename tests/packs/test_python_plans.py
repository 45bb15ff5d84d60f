"""What the Python pack makes of a project before it runs anything, and its compile and lint stages."""

import pytest

from scorecard.pack import Project
from scorecard_packs.python.dependencies import install_command, missing_dependency
from scorecard_packs.python.interpreter import Interpreter, find_interpreter
from scorecard_packs.python.layout import import_roots
from scorecard_packs.python.runners import choose_runner
from support import PYPROJECT, py_project

CASE = "import unittest\n\n\nclass T(unittest.TestCase):\n    def test_it(self):\n        pass\n"


def project(tree, files, env=None, answer=None, folder="."):
    tree.write(files)
    tests = [file for file in files if "test" in file and file.endswith(".py")]
    sources = [file for file in files if file.endswith(".py") and file not in tests]
    root = tree.path / folder
    return Project(root, list(files), sources, tests, sources, tree.path, env or {}, lambda *_: answer, lambda _: None)


def test_the_order_of_environments(tree):
    names = ["app/.venv", "app/venv", "active", "conda", "uv-env", "poetry", ".venv"]
    files = {f"{name}/bin/python": "" for name in names} | {".git": "", "uv.lock": "", "app/poetry.lock": ""}
    env = {
        "VIRTUAL_ENV": f"{tree.path}/active",
        "CONDA_PREFIX": f"{tree.path}/conda",
        "UV_PROJECT_ENVIRONMENT": "uv-env",
    }
    member = project(tree, files, env, f"{tree.path}/poetry", "app")
    for name in names:
        assert find_interpreter(member).environment == tree.path / name
        (tree.path / name / "bin/python").unlink()
    assert find_interpreter(member) == Interpreter("python3")


@pytest.mark.parametrize(
    ("files", "roots"),
    [
        ({"app/__init__.py": ""}, ["."]),
        ({"src/app/__init__.py": ""}, ["src"]),
        ({"src/__init__.py": "", "src/app.py": ""}, ["."]),
        ({"lib/app.py": "", "setup.py": "setup(package_dir={'': 'lib'})"}, ["lib"]),
        ({"lib/app.py": "", "setup.cfg": "[options]\r\npackage_dir =\r\n    = lib\r\n"}, ["lib"]),
        ({"lib/app.py": "", "pyproject.toml": "\ufeff[tool.poetry]\npackages = [{from = 'lib'}]"}, ["lib"]),
        ({"libs/a/src/a.py": "", "libs/a/pyproject.toml": ""}, ["libs/a/src"]),
    ],
)
def test_import_roots(tree, files, roots):
    assert import_roots(project(tree, files)) == roots


@pytest.mark.parametrize(
    ("files", "pytest_version", "runner"),
    [
        ({"app.py": ""}, "pytest 9", None),
        ({"test_a.py": CASE}, None, "unittest"),
        ({"test_a.py": CASE}, "pytest 9", "pytest"),
        ({"test_a.py": CASE + "def load_tests(): ..."}, "pytest 9", "unittest"),
        ({"test_a.py": CASE + "def test_suite(): ..."}, None, "unittest"),
        ({"test_a.py": CASE + "def test_more(): ..."}, None, "pytest"),
        ({"test_a.py": CASE, "conftest.py": ""}, None, "pytest"),
        ({"test_a.py": CASE, "site/manage.py": "import django"}, "pytest 9", "django"),
        ({"test_a.py": CASE, "manage.py": "import django", "tox.ini": "[pytest]"}, None, "pytest"),
    ],
)
def test_the_runner(tree, files, pytest_version, runner):
    assert choose_runner(project(tree, files, answer=pytest_version), Interpreter("python3")) == runner


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"uv.lock": ""}, "uv add --dev pytest"),
        ({"uv.lock": "", "pyproject.toml": "[dependency-groups]\ndev = ['pytest>=8']"}, "uv sync"),
        ({"pyproject.toml": "[tool.poetry.group.test.dependencies]\npytest = '*'"}, "poetry install"),
        ({"Pipfile": ""}, "pipenv install --dev pytest"),
        ({"pyproject.toml": "[project.optional-dependencies]\ntests = []\ndocs = []"}, "install -e '.[tests]' pytest"),
        ({"requirements/dev.txt": "", "requirements/docs.txt": ""}, "install -r requirements/dev.txt pytest"),
    ],
)
def test_install_commands(tree, files, command):
    assert command in install_command(project(tree, files), Interpreter("python3"), "pytest")


@pytest.mark.parametrize(
    ("error", "absent", "is_missing"),
    [
        ("ModuleNotFoundError: No module named 'yaml'", "", True),
        ("ModuleNotFoundError: No module named 'PIL'", "pillow", True),
        ("ModuleNotFoundError: No module named 'typo'", "", False),
        ("ModuleNotFoundError: No module named 'app.gone'", "pillow", False),
        ("ModuleNotFoundError: No module named 'app.fast'", "", True),
        ("PackageNotFoundError: No package metadata was found for app", "", True),
        ("fixture 'mocker' not found", "pytest-mock", True),
        ("fixture 'typo' not found", "pillow", False),
    ],
)
def test_uninstalled_or_broken(tree, error, absent, is_missing):
    files = {"requirements.txt": "PyYAML\n", "app/__init__.py": "", "app/fast.pyx": ""}
    assert bool(missing_dependency(project(tree, files, answer=absent), Interpreter("python3"), [error])) == is_missing


def test_compile_and_default_lint_cover_the_projects_own_files(tree):
    files = {
        "scripts/release.py": "\nreturn 1\n",
        "tests/fixtures/broken.py": "def (:\n",
        "src/demo/latin.py": b"# coding: latin-1\nname = '\xe9'\n",
        "src/demo/saved.py": "\ufeffimport os\r\nprint(ExceptionGroup, nowhere)\r\n",
    }
    run = tree.commit(py_project() | files).analyze("--skip", "tests,secrets")
    assert run.places("compile.error") == [("scripts/release.py", 2)]
    found = [(each["file"], each["evidence"]["code"]) for each in run.found("lint.failed")]
    assert sorted(found) == [("src/demo/saved.py", "F821")]
    assert tree.git("status", "--porcelain") == ""


def test_the_projects_ruff_settings_apply_but_never_fix(tree):
    settings = PYPROJECT + "[tool.ruff]\nfix = true\nfix-only = true\nexclude = ['old.py']\nlint.select = ['F401']\n"
    tree.commit({"pyproject.toml": settings, "app.py": "import os\n", "old.py": "import os\n"})
    assert tree.analyze("--skip", "compile,secrets").places("lint.failed") == [("app.py", 1)]
    assert tree.git("status", "--porcelain") == ""
    assert not (tree.path / ".ruff_cache").exists()


@pytest.mark.parametrize(
    ("pin", "codes"),
    [("", ["F401", "I001"]), ("rev: v0.9.1", ["F401", "I001"]), ("rev: v0.16.2", ["C408", "F401", "I001"])],
)
def test_a_borrowed_ruff_keeps_the_defaults_that_the_settings_were_written_for(tree, pin, codes):
    files = {
        "pyproject.toml": f'{PYPROJECT}[tool.ruff.lint]\nextend-select = ["I"]\nignore = ["E741"]\n',
        ".pre-commit-config.yaml": f"repos:\n- repo: https://example.invalid/ruff-pre-commit\n  {pin}\n",
        "app.py": "import sys\nimport os\n\nl = dict(a=sys)\n",
    }
    run = tree.write(files).analyze("--skip", "compile,tests,coverage")
    assert sorted(found["evidence"]["code"] for found in run.found("lint.")) == codes
