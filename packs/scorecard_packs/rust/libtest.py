"""Reads the output of `cargo test`, which has no stable machine format."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from scorecard.formats.records import TestResult
from scorecard.pack import Nothing, Output, Project, Reading
from scorecard.text import decode
from scorecard_packs.rust import messages
from scorecard_packs.rust.cargo import Workspace

_SUMMARY = re.compile(r"^test result: \S+ (\d+) passed; (\d+) failed; (\d+) ignored.*", re.MULTILINE)
_HEADING = re.compile(r"^running (\d+) tests?$", re.MULTILINE)
_CAPTURED = re.compile(r"^---- (.+) stdout ----\n", re.MULTILINE)
_DOCTEST = re.compile(r"(.+?) - .*\(line (\d+)\).*")
_SUITE = re.compile(r"^ +(?:Running|Doc-tests) (.*)", re.MULTILINE)
_DIED = re.compile(r"to rerun pass `(.*)`\n\nCaused by:\n +process didn't exit successfully: `(.*)` \((.*)\)")
_THREAD = re.compile(r"thread '(.+?)'.* has overflowed its stack")
_FUNCTION = re.compile(r"#\[[^\n]*test[^{}]*?\bfn +(?:r#)?(\w+)")

Place = tuple[str | None, int | None]


def read(project: Project, workspace: Workspace, output: Output) -> Reading:
    build = messages.read(workspace, output)
    if not build.succeeded:
        return build.reading()
    finder = _Finder(project, workspace)
    stdout = decode(output.stdout.read_bytes())
    tests = [*_reported(stdout, finder), *_died(build, finder)]
    if output.exit_code != 0:
        return Reading(tests=tests)
    if cut_short := list(_cut_short(stdout, build, finder)):
        return Reading(tests=tests + cut_short)
    if tests:  # Any failure among them was printed by an inner suite that a test ran on purpose.
        return Reading(tests=[test for test in tests if test.outcome != "failed"])
    if len(_SUITE.findall(build.stderr)) > len(_SUMMARY.findall(stdout)):
        return Reading(tests=[TestResult("a test target with its own harness", "passed")])
    return Reading(instead=Nothing("the workspace has no tests"))


def _reported(stdout: str, finder: "_Finder") -> Iterator[TestResult]:
    """Counts come from each suite's summary, because a child process can print into the line of any one test."""
    start = 0
    for summary in _SUMMARY.finditer(stdout):
        passed, failed, ignored = map(int, summary.groups())
        yield from [TestResult("", "passed")] * passed + [TestResult("", "skipped")] * ignored
        if failed:
            details, _, names = stdout[start : summary.start()].rpartition("\nfailures:\n")
            pieces = _CAPTURED.split(details)
            captured = dict(zip(pieces[1::2], pieces[2::2], strict=True))
            for name in re.findall(r"^    (\S.*)", names, re.MULTILINE):
                yield finder.failure(name, captured.get(name, "").strip())
        start = summary.end()


def _cut_short(stdout: str, build: messages.Build, finder: "_Finder") -> Iterator[TestResult]:
    """Test programs that a test ended with `exit(0)`, which Cargo takes for a pass."""
    suites, started = _SUITE.findall(build.stderr), [int(size) for size in _HEADING.findall(stdout)]
    ended = Counter(sum(map(int, counts)) for counts in _SUMMARY.findall(stdout))
    for size in Counter(started) - ended:
        # A test may well start its own program again, to run one test that exits.
        if size > 1 or ended.total() < len(suites):
            suite = (
                suites[started.index(size)] if started.count(size) == 1 and started.index(size) < len(suites) else ""
            )
            file = finder.source(build, suite.rpartition(" (")[2].rstrip(")"))
            message = "a test ended the program with exit code 0 before the others had reported"
            yield TestResult(suite.partition(" (")[0] or "cargo test", "failed", file, None, message)


def _died(build: messages.Build, finder: "_Finder") -> Iterator[TestResult]:
    """Test programs that ended without a summary: an abort, a stack overflow, a call to `exit`."""
    for said in _SUITE.split(build.stderr)[2::2]:
        if not (death := _DIED.search(said)):
            continue
        target, program, ending = death.groups()
        if overflow := _THREAD.search(said):
            yield TestResult(overflow[1], "failed", *finder.place(overflow[1], ""), "it overflowed its stack", said)
        else:
            file = finder.source(build, program)
            yield TestResult(f"cargo test {target}", "failed", file, None, f"the test program died ({ending})", said)


@dataclass
class _Finder:
    project: Project
    workspace: Workspace

    def source(self, build: messages.Build, program: str) -> str | None:
        """The file that a test program was built from."""
        built = (each for each in build.artifacts if program and str(each.executable).endswith(program))
        return next((self.workspace.file(each.target.src_path) for each in built if each.target), None)

    def failure(self, name: str, text: str) -> TestResult:
        return TestResult(name, "failed", *self.place(name, text), _reason(text), text)

    def place(self, name: str, text: str) -> Place:
        """The line that panicked if it is in the test's own file and below its start, else the test's first line."""
        if doctest := _DOCTEST.fullmatch(name):
            return self.workspace.file(doctest[1]), int(doctest[2])
        panic = messages.PANIC.search(text)
        file, line = (self.workspace.file(panic[1]), int(panic[2])) if panic else (None, 0)
        *modules, function = name.replace("r#", "").split("::")
        declared = self._tests.get(function)
        if not declared:  # A macro made it.
            return (file, line) if file else (None, None)
        if any(path == file and start <= line for path, start in declared):
            return file, line
        return max(declared, key=lambda place: _resemblance(place[0], modules))

    @cached_property
    def _tests(self) -> dict[str, list[tuple[str, int]]]:
        found: dict[str, list[tuple[str, int]]] = {}
        for file in self.project.matching("*.rs"):
            source = self.project.text(file)
            for test in _FUNCTION.finditer(source):
                found.setdefault(test[1], []).append((file, source.count("\n", 0, test.end()) + 1))
        return found


def _resemblance(file: str, modules: list[str]) -> int:
    return len(set(PurePosixPath(file).with_suffix("").parts).intersection(modules))


def _reason(text: str) -> str:
    if panic := messages.PANIC.search(text):
        sides = re.match(r"\n +(left: .*)\n +(right: .*)", text[panic.end() :])
        return f"{panic[3]} ({sides[1]}, {sides[2]})" if sides else panic[3]
    said = re.search(r"^(?:error|note: test did not panic).*", text, re.MULTILINE | re.IGNORECASE)
    return said[0].removeprefix("note: ") if said else text.rpartition("\n")[2]
