"""Reads the events of `go test -json`."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import msgspec

from scorecard.formats.records import Diagnostic, TestResult
from scorecard.pack import Nothing, Output, Project, Reading
from scorecard_packs.go.failures import TestFiles, crashed
from scorecard_packs.go.modules import TO_ADD_IT, Build, read_errors

_KEPT_CHUNKS = 5000
_STATES = ("pass", "fail", "skip", "pause", "cont")


class _Event(msgspec.Struct, frozen=True, rename="pascal"):
    action: str
    package: str = ""
    test: str = ""
    output: str = ""


@dataclass
class _Run:
    """A test, or what a package does outside its tests."""

    state: str = "run"
    chunks: deque[str] = field(default_factory=lambda: deque(maxlen=_KEPT_CHUNKS))

    @property
    def text(self) -> str:
        return "".join(self.chunks)


def read(project: Project, build: Build, output: Output) -> Reading:
    packages, messages = _replay(output)
    errors = read_errors(messages, output.exit_code)
    tests = [
        result
        for name, runs in packages.items()
        for result in _results(name, runs, TestFiles(project, build.folder, build.locate(name) or build.folder))
    ]
    if output.exit_code == 0 and not tests:
        return Reading(instead=Nothing("no test is built for this platform"))
    unplaced = _unplaced(messages) if any(map(_not_built, packages.values())) else []
    return Reading(diagnostics=errors.diagnostics or unplaced, tests=tests, instead=errors.instead)


def _not_built(runs: dict[str, _Run]) -> bool:
    return "" in runs and runs[""].text.endswith(("[build failed]\n", "[setup failed]\n"))


def _unplaced(messages: list[str]) -> list[Diagnostic]:
    """What is said under a `# package` heading. Under `-coverpkg`, an import that is not found has no position."""
    said = (line for above, line in pairwise(messages) if above.startswith("# ") and not line.startswith("# "))
    return [Diagnostic(line.removesuffix(TO_ADD_IT)) for line in said]


def _replay(output: Output) -> tuple[dict[str, dict[str, _Run]], list[str]]:
    """Each package's runs by test name, and what the `go` command itself said."""
    packages: dict[str, dict[str, _Run]] = {}
    messages = []
    decoder = msgspec.json.Decoder(_Event)
    for line in output.lines():
        try:
            event = decoder.decode(line)
        except msgspec.DecodeError:
            event = _Event("build-output", output=line)  # Before Go 1.24, build errors are plain text.
        if not event.package:
            messages.append(event.output.rstrip("\n"))
            continue
        run = packages.setdefault(event.package, {}).setdefault(event.test, _Run())
        if event.action == "output":
            run.chunks.append(event.output)
        elif event.action in _STATES and run.state != "fail":
            run.state = event.action
    return dict(sorted(packages.items())), messages


def _results(package: str, runs: dict[str, _Run], files: TestFiles) -> Iterator[TestResult]:
    if _not_built(runs):
        return
    outside = runs.get("", _Run())
    passed = _really_passed(outside)
    # A package can pass with failures in its output: a test of a test helper runs inner tests that are meant to fail.
    runs = {name: run for name, run in runs.items() if name and not (passed and run.state == "fail")}
    if not passed:
        _blame_unfinished(runs, exited=outside.state != "fail")
    yield from _leaves(runs, files)
    if outside.state == "fail" and not any(run.state == "fail" for run in runs.values()):
        yield files.package_failure(package, outside.text)


def _really_passed(package: _Run) -> bool:
    """`go test` goes by the exit code, which a `TestMain` or a test can set to 0. The framework itself says PASS."""
    return package.state == "pass" and "PASS\n" in package.chunks


def _leaves(runs: dict[str, _Run], files: TestFiles) -> Iterator[TestResult]:
    """A test that has subtests counts only if it failed and they did not."""
    failed = [name for name, run in runs.items() if run.state == "fail"]
    parents, failed_below = _parents(runs), _parents(failed)
    for name, run in runs.items():
        if run.state == "fail" and name not in failed_below:
            yield files.failure(name, _with_crash(name, runs, failed))
        elif name not in parents:
            yield TestResult(name, "passed" if run.state == "pass" else "skipped")


def _blame_unfinished(runs: dict[str, _Run], exited: bool) -> None:
    """The tests that were running when the process hung or exited failed, unless another test's panic ended it."""
    if any(run.state == "fail" and crashed(run.text) for run in runs.values()):
        return
    for run in runs.values():
        # After exit code 0, `go test` calls the test that was running a pass.
        if run.state in ("run", "cont") or (exited and run.state == "pass" and "--- PASS: " not in run.text):
            run.state = "fail"
            run.chunks.extend(["the test process exited with code 0 during this test\n"] * exited)


def _with_crash(name: str, runs: dict[str, _Run], failed: list[str]) -> str:
    """A test's output. A subtest's panic is printed under its top-level test, and belongs to the last that failed."""
    top = name.partition("/")[0]
    above = runs[top].text if top != name and top in runs else ""
    panicked = crashed(above) and name == [other for other in failed if other.startswith(f"{top}/")][-1]
    return runs[name].text + (above if panicked else "")


def _parents(names: Iterable[str]) -> set[str]:
    return {name[:index] for name in names for index, character in enumerate(name) if character == "/"}
