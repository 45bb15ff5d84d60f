"""The test stage: CTest, with each failure traced to a source file."""

import os.path
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from msgspec import structs

from scorecard.formats.records import TestResult
from scorecard.formats.tests import read_tests
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Tool
from scorecard_packs.cpp import LISTS, gcov
from scorecard_packs.cpp.cmake import Build

_CTEST = Tool("ctest", ("ctest", "--version"), "apt-get install cmake, or brew install cmake")
_LISTING = "CTestTestfile.cmake"
_TESTS_FAILED = 8
_NAME = r'(?:\[=+\[|")?(.+?)(?:\]=+\]|")?'
_PROGRAM = re.compile(rf'^\s*add_test\(\s*{_NAME}\s+"?((?<=")[^"]+|[^\s")]+)', re.MULTILINE)
_DECLARATION = re.compile(rf'set_tests_properties\({_NAME} PROPERTIES .*_BACKTRACE_TRIPLES "([^;]+);(\d+);')
_ENDING = re.compile(r"Test +#\d+: (.+?) \.*\*+(Not Run(?! \(Disabled)|Failed|Timeout|Exception: +\D+?) +[\d.]+ sec")
_PLACE = re.compile(r"([^\s:()'\"]+\.\w+)(?::|\(|, line )(\d+)\)?[:,]?(.*)")
_FAILURE = re.compile(r"fail|error|assert", re.IGNORECASE)
_NO_TESTS = Nothing("CTest has no tests; name any other suite in commands.test")
_LOG_ENTRY = re.compile(r"^\d+/\d+ Test: (.*)$", re.MULTILINE)
# What GoogleTest and doctest print before their first test, and after their last.
_FIRST_AND_LAST = (
    (re.compile(r"\[={10}\] (?:\x1b\[m)?Running \d+ test"), re.compile(r"from \d+ test \w+ ran\.")),
    (re.compile(r'run with "--help" for options'), re.compile(r"Status: |unskipped test cases|test suites with")),
)
_RUNNING = re.compile(r"\[ RUN {6}\] (\S+)")


def plan_tests(project: Project) -> Plan:
    suite = _Suite(Build(project))
    step = suite.build.step(suite.build_programs, suite.run, tools=[_CTEST])
    return [replace(step, collect=[partial(gcov.commands, suite.build)]) if project.scored else step]


class _Suite:
    def __init__(self, build: Build) -> None:
        self.build = build
        self._project = build.project

    @cached_property
    def _listing(self) -> str:
        return self.build.text(f"**/{_LISTING}") + self.build.text("**/*_tests*.cmake")

    @cached_property
    def _programs(self) -> dict[str, str]:
        return dict(_PROGRAM.findall(self._listing))

    def build_programs(self) -> Sequence[Command]:
        """Test programs are often left out of the default build."""
        unbuilt = {Path(path).name.removesuffix("_NOT_BUILT") for path in self._programs.values() if not _built(path)}
        targets = sorted(name for name in unbuilt if any(self.build.folder.glob(f"**/CMakeFiles/{name}.dir")))
        return [self.build.command(*targets)] if targets else []

    def run(self) -> Sequence[Command] | Nothing:
        for counts in self.build.folder.rglob("*.gcda"):
            counts.unlink()
        folders = {file.parent for file in self.build.folder.rglob(_LISTING) if "_deps" not in file.parts}
        # enable_testing() may be called below the root.
        tops = sorted(folder for folder in folders if folders.isdisjoint(folder.parents))
        return [self._command(folder, self._project.out / f"{n}.xml") for n, folder in enumerate(tops)] or _NO_TESTS

    def _command(self, folder: Path, report: Path) -> Command:
        argv = ["ctest", "--test-dir", str(folder), "--output-junit", str(report), "--no-tests=ignore"]
        argv += ["--test-output-size-failed", "1000000", *["--stop-on-failure"] * self._project.fail_fast]
        return Command(argv, partial(self._read, folder, report), found=(_TESTS_FAILED,))

    def _read(self, folder: Path, report: Path, output: Output) -> Reading:
        tests = read_tests(report)
        if not tests and output.exit_code == 0:
            return Reading(instead=_NO_TESTS)
        # The report calls a test that could not be started "skipped".
        endings = self._early_exits(folder) | dict(_ENDING.findall("\n".join(output.lines())))
        return Reading(
            tests=[
                self._failure(test, endings.get(test.name, "Failed"))
                if test.name in endings or test.outcome == "failed"
                else test
                for test in tests
            ]
        )

    def _early_exits(self, folder: Path) -> dict[str, str]:
        """CTest passes a program that exits with 0 halfway. Its log, unlike its report, has all that was printed."""
        parts = _LOG_ENTRY.split(self._project.text(str(folder / "Testing/Temporary/LastTest.log")))
        return {
            name: ", in ".join(["a pass, but the program exited before its last test", *_RUNNING.findall(printed)[-1:]])
            for name, printed in zip(parts[1::2], parts[2::2], strict=True)
            if "\nTest Passed." in printed
            and any(first.search(printed) and not last.search(printed) for first, last in _FIRST_AND_LAST)
        }

    def _failure(self, test: TestResult, ending: str) -> TestResult:
        file, line, message = self._printed_place(test.output) or (*self._source_of(test.name), "")
        message = message or f"CTest reports: {' '.join(ending.split())}"
        return structs.replace(test, outcome="failed", file=file, line=line, message=message)

    def _printed_place(self, output: str) -> tuple[str, int, str] | None:
        """The first failure that the test's output places in a test file."""
        lines = output.split("\n")
        for index, text in enumerate(lines):
            place = _PLACE.search(text) if len(text) < 2000 and _FAILURE.search(_PLACE.sub(r"\3", text)) else None
            if place and (file := self._test_file(place[1])):
                message = place[3].strip()
                if message in ("Failure", "FAILED:", "failed:"):  # GoogleTest and Catch2 say why on the next lines
                    message = " ".join(" ".join(lines[index + 1 : index + 5]).partition("[ ")[0].split())
                return file, int(place[2]), message
        return None

    def _test_file(self, path: str) -> str | None:
        tail = os.path.normpath(f"/{path}")
        files = [file for file in self._project.tests if tail.endswith(f"/{file}") or f"/{file}".endswith(tail)]
        return files[0] if len(files) == 1 else None

    def _source_of(self, name: str) -> tuple[str, int | None]:
        """The source of the test's program, else the line that adds the test."""
        sources = self._units_of(name)
        if len(sources) > 1:
            sources = [file for file in sources if re.search(r"\bmain\s*\(", self._project.text(file))]
        if len(sources) == 1:
            return sources[0], None
        declared = {test: (file, int(line)) for test, file, line in _DECLARATION.findall(self._listing)}
        return declared.get(name, (LISTS, None))

    def _units_of(self, name: str) -> list[str]:
        objects = f"CMakeFiles/{os.path.basename(self._programs.get(name, ''))}.dir/"
        sources = [file for file, command in self.build.units().items() if objects in command]
        return [file for file in sources if file in self._project.tests] or sources


def _built(program: str) -> bool:
    return os.path.isabs(program) and os.path.exists(program)
