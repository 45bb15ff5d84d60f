"""A pytest plugin: writes each test's result to `--sc-results`, and keeps other reports out of the project."""

from __future__ import annotations

import json
import os
from collections.abc import Generator
from typing import Any

import pytest

_COV_VALUES = ("--cov", "--cov-report", "--cov-config", "--cov-fail-under", "--cov-context", "--cov-precision")
_COV_FLAGS = ("--no-cov", "--cov-branch", "--cov-append", "--cov-reset", "--no-cov-on-fail")
_REPORT_OPTIONS = ("xmlpath", "htmlpath", "report_log", "json_report", "allure_report_dir")


def pytest_addoption(parser: Any) -> None:
    parser.addoption("--sc-results")


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any, parser: Any, args: list[str]) -> Generator[None, None, None]:
    """Coverage is being measured already. pytest-cov would take over, and apply its own threshold."""
    if hasattr(early_config.known_args_namespace, "no_cov"):
        early_config.known_args_namespace.no_cov = True
        args.append("--no-cov")
    elif any(arg.startswith("--cov") for arg in args):
        accept_cov_options(parser)
    yield


def accept_cov_options(parser: Any) -> None:
    for name in _COV_VALUES:
        parser.addoption(name, nargs="?")
    for name in _COV_FLAGS:
        parser.addoption(name, action="store_true")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: Any) -> None:
    for option in _REPORT_OPTIONS:
        if hasattr(config.option, option):
            setattr(config.option, option, None)
    if not hasattr(config, "workerinput"):  # pytest-xdist's workers send their results to the main process.
        config.pluginmanager.register(Results(config))


class Results:
    def __init__(self, config: Any) -> None:
        self.path = config.option.sc_results
        self.root = str(config.rootdir)
        self.tests: dict[str, dict[str, Any]] = {}
        self.running: tuple[str, int | None] = ("", None)

    def pytest_runtest_logstart(self, nodeid: str, location: tuple[str, int | None, str]) -> None:
        self.running = nodeid, location[1]

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        """Also called for `pytest.exit`, whose exit code may be 0 although tests were still to run."""
        nodeid, line_from_0 = self.running
        if nodeid and all(test["outcome"] != "failed" for test in self.tests.values()):
            message = printable(f"the run was ended early: {excinfo.exconly().rpartition('.outcomes.')[2]}")
            details = {"message": message, "output": printable(str(excinfo.getrepr(style="native")))}
            place = self.place(nodeid, line_from_0)
            self.tests[nodeid] = {"name": nodeid, "outcome": "failed", **place, **details}

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self.record(report, None)

    def pytest_runtest_logreport(self, report: Any) -> None:
        ended = report.when == "call" or not report.passed
        if ended and report.outcome != "rerun":
            self.record(report, report.location[1])

    def record(self, report: Any, line_from_0: int | None) -> None:
        """A test reports once for each phase and subtest. Its first failure stands."""
        if self.tests.get(report.nodeid, {}).get("outcome") != "failed":
            details = self.failure(report, line_from_0) if report.failed else {}
            self.tests[report.nodeid] = {"name": report.nodeid or "collection", "outcome": report.outcome, **details}

    def place(self, nodeid: str, line_from_0: int | None) -> dict[str, Any]:
        file = os.path.join(self.root, nodeid.partition("::")[0])
        return {
            "file": file if os.path.isfile(file) else None,
            "line": None if line_from_0 is None else line_from_0 + 1,
        }

    def failure(self, report: Any, line_from_0: int | None) -> dict[str, Any]:
        crash = getattr(report.longrepr, "reprcrash", None)
        return {
            **self.place(report.nodeid, line_from_0),
            "message": printable(crash.message.strip().partition("\n")[0]) if crash else "",
            "output": printable(report.longreprtext),
        }

    def pytest_sessionfinish(self) -> None:
        with open(self.path, "w") as results:
            results.write(json.dumps({"tests": [self.tests[name] for name in sorted(self.tests)]}))


def printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
