"""bats, under kcov where there is one."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage, TestResult
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard.text import decode
from scorecard_packs.bash.layout import bundled_bats, suites

_KCOV = Tool("kcov", ("kcov", "--version"), "apt-get install kcov, or brew install kcov")
_RESULT = re.compile(r"^(not )?ok \d+ (.*?)( # skip\b.*)?$\n?((?:(?!(?:not )?ok \d).*\n)*)", re.MULTILINE)
_PLACE = re.compile(r"in test file (.+), line (\d+)\)")
_TRACE = re.compile(r"\(?(in test file|from function) ")
_UNTRACED = re.compile(r"#!(?!.*\bbash\b)")
_NO_LIBRARY = re.compile(r"Could not find library '(bats-\w+)'|bats_load_safe: Could not find '.*\b(bats-\w+)/load")


def plan(project: Project) -> Plan:
    if not (files := suites(project)):
        return Nothing("there are no .bats files")
    program = _program(project)
    bats = Tool("bats", (program, "--version"), "apt-get install bats, or brew install bats-core")
    argv = [program, "--tap"]
    plain = Command(argv, _read, files=files, files_per_run=len(files))
    if not project.scored:
        return [Step([bats], [plain])]
    reports = project.out / "kcov"
    # `--bash-handle-sh-invocation` would reach `#!/bin/sh` scripts too, but it shifts their arguments.
    options = [f"--include-path={project.root}", "--bash-dont-parse-binary-dir"]
    traced = Command(["kcov", *options, str(reports), *argv], _read, files=files, files_per_run=len(files))
    return [
        Step([bats, _KCOV], [traced], coverage=partial(_coverage, project, reports)),
        Step([bats], [plain], coverage=_KCOV.missing),
    ]


def _program(project: Project) -> str:
    own = [*(f"{folder}/bin/bats" for folder in bundled_bats(project)), "node_modules/.bin/bats"]
    return next((str(project.root / path) for path in own if project.has(path)), "bats")


def _read(output: Output) -> Reading:
    tap = decode(output.stdout.read_bytes())
    if absent := _NO_LIBRARY.search(tap):
        name = absent[1] or absent[2]
        fix = f"Run `git submodule update --init`, or install it: apt-get install {name}"
        return Reading(instead=Missing(f"the bats library {name} is not installed", fix))
    tests = list(_results(tap))
    if not tests and output.exit_code == 0:
        return Reading(instead=Nothing("the .bats files hold no tests"))
    return Reading(tests=tests)


def _results(tap: str) -> Iterator[TestResult]:
    for failed, name, skipped, comments in _RESULT.findall(tap):
        if failed:
            yield _failure(name, [line.removeprefix("# ") for line in comments.splitlines()])
        else:
            yield TestResult(name, "skipped" if skipped else "passed")


def _failure(name: str, lines: list[str]) -> TestResult:
    output = "\n".join(lines)
    place = _PLACE.search(output)
    message = next((line for line in map(str.strip, lines) if line and not _TRACE.match(line)), "")
    return TestResult(name, "failed", place[1] if place else None, int(place[2]) if place else None, message, output)


def _coverage(project: Project, reports: Path) -> list[FileCoverage]:
    if not (found := sorted(reports.glob("*.*/cobertura.xml"))):
        raise FileNotFoundError(reports)
    traceable = [file for file in project.scored if not _UNTRACED.match(project.text(file))]
    unloaded = [FileCoverage(path=file, state="unloaded") for file in traceable]
    return [*read_coverage(found[0]), *unloaded]
