"""Runs unittest's tests and writes their results.

`sc_unittest.py RESULTS FILES.json` runs the listed files; `sc_unittest.py RESULTS manage.py ARG...` lets Django.
"""

from __future__ import annotations

import importlib.util
import json
import os
import runpy
import sys
import traceback
import unittest
from typing import Any

seen: list[unittest.TestResult] = []
"""The run's result object. Any later one belongs to a test."""
started: list[Any] = []
unloadable: list[dict[str, Any]] = []


def watch(method: str) -> None:
    """Every runner, Django's and its replacements too, reports through this base class."""
    original = getattr(unittest.TestResult, method)

    def watched(result: unittest.TestResult, test: Any, *details: Any) -> None:
        if not seen:
            seen.append(result)
        if method == "startTest" and result is seen[0]:
            started.append(test.id())
        original(result, test, *details)

    setattr(unittest.TestResult, method, watched)


def import_file(file: str) -> Any:
    """Under its package's name if it has one, so that folders without an __init__.py are found too."""
    folder, name = os.path.split(os.path.abspath(file)[: -len(".py")])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package if name == "__init__" else f"{package}.{name}"
    sys.path.insert(0, folder)
    module = importlib.import_module(name)
    return module if os.path.samefile(str(module.__file__), file) else import_namesake(file)


def import_namesake(file: str) -> Any:
    """A file in another folder has its name, so it goes by its path."""
    spec: Any = importlib.util.spec_from_file_location(file[: -len(".py")].replace("/", "."), os.path.abspath(file))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load(file: str) -> unittest.TestSuite:
    try:
        return unittest.TestLoader().loadTestsFromModule(import_file(file), pattern="test*.py")
    except unittest.SkipTest:
        unloadable.append({"name": file, "outcome": "skipped"})
    except (Exception, SystemExit):
        unloadable.append({"name": file, "outcome": "failed", "file": file, "output": traceback.format_exc()})
    return unittest.TestSuite()


def run_files(listing: str) -> None:
    with open(listing, "rb") as files:
        suite = unittest.TestSuite(map(load, json.load(files)))
    result = unittest.TextTestRunner(failfast="--failfast" in sys.argv).run(suite)
    broken = any(each["outcome"] == "failed" for each in unloadable)
    sys.exit(0 if result.wasSuccessful() and not broken else 1)


def failure(test: Any, output: str) -> dict[str, Any]:
    case = getattr(test, "test_case", test)  # A subtest's own test.
    module = type(case).__module__
    is_placeholder = module.startswith(("unittest.", "doctest"))
    file = None if is_placeholder else getattr(sys.modules.get(module), "__file__", None)
    text = output.encode(errors="backslashreplace").decode()
    return {"name": case.id(), "outcome": "failed", "file": file, "output": text}


def outcomes(result: unittest.TestResult) -> list[dict[str, Any]]:
    tests = {name: {"name": name, "outcome": "passed"} for name in started}
    for test, _ in result.skipped + result.expectedFailures:
        tests[test.id()] = {"name": test.id(), "outcome": "skipped"}
    surprises = [(test, "passed, but is marked as an expected failure") for test in result.unexpectedSuccesses]
    for test, output in reversed(result.errors + result.failures + surprises):
        failed = failure(test, output)
        tests[failed["name"]] = failed
    return list(tests.values())


def is_plain_test_class(value: object, module: str) -> bool:
    """A class of tests that is no TestCase, nor mixed into one."""
    if not isinstance(value, type) or value.__module__ != module or issubclass(value, unittest.TestCase):
        return False
    return not type.__subclasses__(value) and has_tests(value)


def has_tests(value: type) -> bool:
    names = [name for name in dir(value) if name.startswith("test")]
    return value.__name__.startswith("Test") and any(callable(getattr(value, name)) for name in names)


def plain_test_classes() -> list[str]:
    modules = filter(is_test_module, list(sys.modules))
    members = ((module, name, value) for module in modules for name, value in vars(sys.modules[module]).items())
    return [f"{module}.{name}" for module, name, value in members if is_plain_test_class(value, module)]


def is_test_module(name: str) -> bool:
    last = name.rpartition(".")[2]
    if not (last.startswith("test_") or last.endswith("_test") or last == "tests"):
        return False
    return "/site-packages/" not in str(getattr(sys.modules[name], "__file__", "/site-packages/"))


def write_results(path: str) -> None:
    tests = unloadable + (outcomes(seen[0]) if seen else [])
    with open(path, "w") as results:
        results.write(json.dumps({"tests": tests, "needs_pytest": plain_test_classes()}))


def note_early_exit(leaving: SystemExit) -> None:
    """unittest lets `sys.exit` in `setUpClass` or `setUpModule` end the run, with any exit code."""
    if any(frame.f_globals is vars(unittest.suite) for frame, _ in traceback.walk_tb(leaving.__traceback__)):
        message = f"the run was ended early: SystemExit: {leaving.code}"
        unloadable.append(
            {"name": "fixtures", "outcome": "failed", "message": message, "output": traceback.format_exc()}
        )


def run(target: str) -> None:
    """A list of test files, or a script that runs the tests itself."""
    if target.endswith(".json"):
        run_files(target)
    else:
        runpy.run_path(target, run_name="__main__")


def main(results: str, target: str, *arguments: str) -> None:
    for method in ("startTest", "addError", "addSkip"):
        watch(method)
    sys.path[0] = os.getcwd()
    sys.argv = [target, *arguments]
    process = os.getpid()
    if os.environ.pop("SC_SERVE_MUTANTS", None):
        importlib.import_module("sc_mutants.cases").take_over()
    try:
        run(target)
    except SystemExit as leaving:
        note_early_exit(leaving)
        raise
    finally:
        if os.getpid() == process:
            write_results(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
