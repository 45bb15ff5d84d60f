"""The tests stage."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.dart import events, pub

_NO_TESTS = 79
_NOT_RESOLVED = ("Could not find package `test`", "trying to find package", "version solving failed")


class _Script(msgspec.Struct, frozen=True):
    source: str
    hits: list[int | str]
    """Pairs of a line, or a range such as `3-5`, and its count."""

    def lines(self) -> Iterator[tuple[int, bool]]:
        for lines, count in zip(self.hits[::2], self.hits[1::2], strict=True):
            first, _, last = str(lines).partition("-")
            yield from ((line, count != 0) for line in range(int(first), int(last or first) + 1))


class _HitMap(msgspec.Struct, frozen=True):
    coverage: list[_Script]


def plan(project: Project) -> Plan:
    if not project.matching("test/*_test.dart") and not project.has("dart_test.yaml"):
        return Nothing("there are no _test.dart files in test/")
    sdk = pub.sdk(project)
    report = project.out / "coverage"
    if sdk is pub.FLUTTER:
        argv, measuring = ["flutter", "test", "--no-pub", "--machine"], ["--coverage", f"--coverage-path={report}"]
    else:
        argv, measuring = ["dart", "test", "--reporter=json"], [f"--coverage={report}"]
    command = Command([*argv, *(measuring if project.scored else ())], partial(_read, project))
    coverage = partial(_coverage, project, report) if project.scored else None
    return pub.unresolved(project) or [Step([sdk], [command], coverage=coverage)]


def _read(project: Project, output: Output) -> Reading:
    if tests := list(events.results(output.lines())):
        return Reading(tests=tests)
    if output.exit_code in (0, _NO_TESTS):
        return Reading(instead=Nothing("no tests ran"))
    unresolved = any(sign in line for line in output.lines() for sign in _NOT_RESOLVED)
    return Reading(instead=pub.not_installed(project) if unresolved else None)


def _coverage(project: Project, report: Path) -> list[FileCoverage]:
    """Flutter writes one LCOV file, and `dart test` a folder with a hit map for each test file."""
    measured = list(_hit_maps(project, report)) if report.is_dir() else read_coverage(report)
    return [*measured, *(FileCoverage(path=file, state="unloaded") for file in project.scored)]


def _hit_maps(project: Project, folder: Path) -> Iterator[FileCoverage]:
    package, root = f"package:{pub.package_name(project)}/", f"file://{project.root}/"
    for path in sorted(folder.rglob("*.json")):
        try:
            for script in msgspec.json.decode(path.read_bytes(), type=_HitMap).coverage:
                source = unquote(script.source).replace(package, f"{root}lib/")
                if source.startswith(root):
                    yield FileCoverage(path=source.removeprefix(root), lines=dict(script.lines()))
        except (msgspec.DecodeError, ValueError) as error:
            raise ReportError(f"the coverage of {path.name} cannot be read: {error}") from error
