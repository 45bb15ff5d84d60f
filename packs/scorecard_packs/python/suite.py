"""The test stage: one run of the project's suite, with coverage."""

import os
import posixpath
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import msgspec

from scorecard.pack import Command, Nothing, Plan, Project, Step, Tool
from scorecard_packs.python.dependencies import install_command
from scorecard_packs.python.helpers import install_helper
from scorecard_packs.python.interpreter import Interpreter, find_interpreter
from scorecard_packs.python.layout import import_roots
from scorecard_packs.python.measure import measured
from scorecard_packs.python.results import NO_TESTS_COLLECTED, read_results, results_file
from scorecard_packs.python.runners import (
    Runner,
    choose_runner,
    django_script,
    pytest_settings,
    pytest_tool,
    suite_files,
)

_DJANGO_SETTINGS = re.compile(r"""DJANGO_SETTINGS_MODULE["']\s*,\s*["']([\w.]+)""")


def plan_tests(project: Project) -> Plan:
    python = find_interpreter(project)
    runner = choose_runner(project, python)
    if runner is None:
        return Nothing("no test suite")
    tools, command = suite_command(project, python, runner)
    step = Step([python.tool, *tools], [command])
    return [measured(step, project, python) if project.scored else step]


def suite_command(project: Project, python: Interpreter, runner: Runner) -> tuple[Sequence[Tool], Command]:
    tools, command = {"pytest": _pytest, "django": _django, "unittest": _unittest}[runner](project, python)
    argv = [*command.argv, *["--failfast"] * (project.fail_fast and runner != "pytest")]
    env = {**suite_environment(project, python), **command.env}
    return tools, replace(command, argv=argv, read=partial(read_results, project, python), env=env)


def suite_environment(project: Project, python: Interpreter) -> dict[str, str]:
    """Makes tests import the checkout, and keeps their caches out of git's sight."""
    helpers = os.path.dirname(install_helper(project, "sitecustomize.py"))
    path = [helpers, *(str(project.root / root) for root in import_roots(project)), project.env.get("PYTHONPATH", "")]
    env = python.activation(project) | {
        "PYTHONPATH": os.pathsep.join(filter(None, path)),
        "HYPOTHESIS_STORAGE_DIRECTORY": str(project.out / "hypothesis"),
    }
    if project.ask("git", "check-ignore", "any/__pycache__/any.pyc") is None:
        env["PYTHONPYCACHEPREFIX"] = str(project.out / "bytecode")
    return env


def _pytest(project: Project, python: Interpreter) -> tuple[Sequence[Tool], Command]:
    install_helper(project, "sc_pytest.py")
    settings = pytest_settings(project)
    argv = [python.program, "-m", "pytest", "-p", "sc_pytest", f"--sc-results={results_file(project)}"]
    argv += [
        "--continue-on-collection-errors",
        f"--maxfail={project.fail_fast:d}",
        *["--tb=native"] * project.fail_fast,
        "--color=no",
        "-o",
        f"cache_dir={project.out}/cache",
    ]
    if settings is None:
        argv += _unconventional_names(project)
    tools = [pytest_tool(project, python)]
    if "DJANGO_SETTINGS_MODULE" in (settings or ""):
        tools.append(_package_tool(project, python, "pytest_django"))
    env, by_hand = _django_settings(project, settings or ""), shlex.join(argv[:3])
    return tools, Command(argv, found=(1, NO_TESTS_COLLECTED), env=env, by_hand=by_hand)


def _unconventional_names(project: Project) -> list[str]:
    """unittest and Django also find tests in files such as `tests.py`, which pytest would pass over."""
    files = [file for file in suite_files(project) if not re.search(r"(^|/)test_[^/]*$|_test\.py$", file)]
    names = sorted({posixpath.basename(file) for file in files if re.search(r"\bdef test", project.text(file))})
    return ["-o", f"python_files=test_*.py *_test.py {shlex.join(names)}"] if names else []


def _django_settings(project: Project, pytest_settings: str) -> dict[str, str]:
    """The settings that `manage.py` would use, unless the project names others."""
    named = "DJANGO_SETTINGS_MODULE" in project.env or re.search(r"DJANGO_SETTINGS_MODULE|--ds\b", pytest_settings)
    default = _DJANGO_SETTINGS.search(project.text("manage.py"))
    return {"DJANGO_SETTINGS_MODULE": default[1]} if default and not named else {}


def _package_tool(project: Project, python: Interpreter, module: str) -> Tool:
    name = module.replace("_", "-")
    probe = f"import importlib.metadata as m; print({name!r}, m.version({name!r}))"
    return Tool(name, (python.program, "-B", "-c", probe), install_command(project, python, name))


def _django(project: Project, python: Interpreter) -> tuple[Sequence[Tool], Command]:
    argv = [python.program, install_helper(project, "sc_unittest.py"), str(results_file(project))]
    folder = posixpath.dirname(django_script(project) or "") or "."
    by_hand = shlex.join([python.program, str(django_script(project)), "test"])
    command = Command([*argv, "manage.py", "test", "--noinput"], cwd=folder, by_hand=by_hand)
    return [_package_tool(project, python, "django")], command


def _unittest(project: Project, python: Interpreter) -> tuple[Sequence[Tool], Command]:
    # A package with a `load_tests` function decides for itself which tests it holds.
    packages = [
        file for file in project.tests if file.endswith("/__init__.py") and "def load_tests(" in project.text(file)
    ]
    decided = tuple(file.removesuffix("__init__.py") for file in packages)
    files = [*packages, *(file for file in suite_files(project) if not file.startswith(decided))]
    listing = project.out / "test-files.json"
    listing.write_bytes(msgspec.json.encode(files))
    argv = [python.program, install_helper(project, "sc_unittest.py"), str(results_file(project)), str(listing)]
    return [], Command(argv, by_hand=shlex.join([python.program, "-m", "unittest"]))
