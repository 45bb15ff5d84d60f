"""Turns the counts that the tests wrote into coverage, with the gcov that belongs to the compiler."""

import os.path
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Missing, MissingTool, Output, Reading, argument_file
from scorecard_packs.cpp.cmake import Build
from scorecard_packs.cpp.sources import units

_SETTING = re.compile(r'set\(CMAKE_(?:C|CXX)_COMPILER(|_ID|_VERSION) "([^"]+)"\)')
_TEXT_LINE = re.compile(r" *(-|[#=]{5}|\d+)\*?: *(\d+):(.*)")
_FIRST_WITH_JSON = 9


def commands(build: Build) -> Sequence[Command] | Missing:
    project = build.project
    notes = sorted(str(file) for file in build.folder.rglob("*.gcno") if ".dir/" in str(file))
    if not notes:
        return MissingTool(
            "the compiler cannot link with --coverage", "For Clang, run: apt-get install libclang-rt-dev"
        )
    settings = dict(_SETTING.findall(build.text("CMakeFiles/*/CMakeC*Compiler.cmake")))
    major, gnu = settings.get("_VERSION", "0").partition(".")[0], settings.get("_ID") == "GNU"
    programs = _gcc_programs(settings.get("", ""), major) if gnu else _clang_programs(settings.get("", ""), major)
    if not (gcov := next((start for start in programs if project.ask(*start, "--version")), None)):
        return MissingTool(
            f"{'gcov' if gnu else 'llvm-cov'} {major} is not installed", "Install it beside the compiler."
        )
    as_json = gnu and int(major) >= _FIRST_WITH_JSON
    argv = [*gcov, "--stdout", "--relative-only", "--source-prefix", str(project.root)]
    argv += [*(["--json-format"] if as_json else []), argument_file(project.out / "notes", notes)]
    return [Command(argv, partial(_read, build, as_json), env={"LC_ALL": "C"})]


def _gcc_programs(compiler: str, major: str) -> list[list[str]]:
    folder, name = os.path.split(compiler)
    return [[f"gcov-{major}"], [os.path.join(folder, re.sub(r"gcc|[gc]\+\+|\bcc$", "gcov", name))], ["gcov"]]


def _clang_programs(compiler: str, major: str) -> list[list[str]]:
    beside = os.path.join(os.path.dirname(compiler), "llvm-cov")
    return [[f"llvm-cov-{major}", "gcov"], [beside, "gcov"], ["xcrun", "llvm-cov", "gcov"], ["llvm-cov", "gcov"]]


def _read(build: Build, as_json: bool, output: Output) -> Reading:
    if output.exit_code:
        return Reading()
    found = read_coverage(output.stdout) if as_json else _text_records(output.stdout)
    root, scored = build.project.root, set(build.project.scored)
    records = []
    for record in found:
        record.path, record.roots = os.path.relpath(root / record.path, root), ()
        records += [record] if record.path in scored else []
    return Reading(coverage=[*records, *_without_code(build, scored)])


def _without_code(build: Build, files: Iterable[str]) -> Iterator[FileCoverage]:
    """gcov says nothing of a file that no target builds, nor of a template or inline function that nothing uses."""
    unbuilt = set(units(files)) - build.units().keys()
    for file in sorted(files):
        yield FileCoverage(path=file, state="unloaded" if file in unbuilt else "measured", omits_unused=True)


def _text_records(report: Path) -> list[FileCoverage]:
    """The annotated source that llvm-cov and old releases of gcov print."""
    files: dict[str, dict[int, bool]] = {}
    lines: dict[int, bool] = {}
    with report.open(encoding="utf-8", errors="replace", newline="\n") as text:
        for count, number, source in (match.groups() for match in map(_TEXT_LINE.match, text) if match):
            if number == "0" and source.startswith("Source:"):
                lines = files.setdefault(source.removeprefix("Source:"), {})
            elif count != "-":
                lines[int(number)] = lines.get(int(number), False) or (count.isdecimal() and int(count) > 0)
    return [FileCoverage(path=path, lines=lines) for path, lines in files.items()]
