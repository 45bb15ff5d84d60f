"""Which runner the project's tests are written for."""

import posixpath
import re
from typing import Literal

from scorecard.pack import Project, Tool
from scorecard_packs.python.dependencies import install_command
from scorecard_packs.python.interpreter import Interpreter
from scorecard_packs.python.layout import code_files

Runner = Literal["pytest", "django", "unittest"]

_PYTEST_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml")
_PYTEST_SECTIONS = {"pyproject.toml": "[tool.pytest", "setup.cfg": "[tool:pytest]", "tox.ini": "[pytest]"}
_TEST_NAME = re.compile(r"(^|/)(test[^/]*|[^/]*_tests?)\.py$")
_IMPORTS_PYTEST = re.compile(r"^\s*(import|from) pytest\b", re.MULTILINE)
_TEST_FUNCTION = re.compile(r"^(?:async )?def (test\w*)", re.MULTILINE)
_UNITTEST_HOOKS = {"test_suite", "test_main"}


def suite_files(project: Project) -> list[str]:
    """The files that a runner would look in for tests."""
    shipped = set(project.sources)
    named = [file for file in code_files(project) if _TEST_NAME.search(file)]
    return [file for file in named if file not in shipped or re.search(r"\(.*TestCase\):", project.text(file))]


def pytest_settings(project: Project) -> str | None:
    """The text of the files that configure pytest, or None if none does."""
    shared = [name for name, section in _PYTEST_SECTIONS.items() if section in project.text(name)]
    files = [*filter(project.has, _PYTEST_FILES), *shared]
    return "\n".join(map(project.text, files)) if files else None


def django_script(project: Project) -> str | None:
    """The project's `manage.py`: in its root or one folder down, but not that of an example."""
    nested = [file for file in project.matching("*/manage.py") if file.count("/") == 1 and file in project.sources]
    return next((file for file in ["manage.py", *nested] if "django" in project.text(file).lower()), None)


def pytest_tool(project: Project, python: Interpreter) -> Tool:
    # Importing pytest itself takes ten times as long.
    probe = (python.program, "-B", "-c", "import _pytest; print('pytest', _pytest.__version__)")
    return Tool("pytest", probe, install_command(project, python, "pytest"))


def choose_runner(project: Project, python: Interpreter) -> Runner | None:
    """None if there is no suite. Tests written for pytest get pytest, installed or not: unittest would skip them."""
    if pytest_settings(project) is not None:
        return "pytest"
    if not (files := suite_files(project)):
        return None
    if any(_needs_pytest(project.text(file)) for file in files):
        return "pytest"
    if django_script(project):
        return "pytest" if _has_conftest(project) else "django"
    if _has_conftest(project):
        return "pytest"
    return "pytest" if _pytest_can_stand_in(project, python) else "unittest"


def _has_conftest(project: Project) -> bool:
    return any(posixpath.basename(file) == "conftest.py" for file in code_files(project))


def _needs_pytest(text: str) -> bool:
    functions = set(_TEST_FUNCTION.findall(text)) - (_UNITTEST_HOOKS if "unittest" in text else set())
    return bool(functions or _IMPORTS_PYTEST.search(text))


def _pytest_can_stand_in(project: Project, python: Interpreter) -> bool:
    """pytest runs unittest's tests too, but not those that a `load_tests` function adds."""
    custom = any("def load_tests(" in project.text(file) for file in project.tests)
    return not custom and project.ask(*pytest_tool(project, python).probe) is not None
