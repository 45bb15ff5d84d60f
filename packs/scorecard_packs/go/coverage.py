"""Reads a cover profile, and accounts for the source files that it leaves out."""

from codecs import BOM_UTF8
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Missing, Output, Project, Reading
from scorecard_packs.go.modules import Build, builds, hidden_from_go, owner

_BUILT_FILES = '{{if not .Standard}}{{.ImportPath}}|{{join .GoFiles "|"}}|{{join .CgoFiles "|"}}{{end}}'
_EMPTY_PROFILE_BYTES = len("mode: atomic\n")


def obstacle(project: Project) -> Missing | None:
    """Go's cover tool writes a line above a file's byte-order mark, and the result does not compile."""
    for file in project.matching("*.go"):
        if not (file.endswith("_test.go") or hidden_from_go(file)) and _starts_with_mark(project.root / file):
            return Missing(f"Go cannot instrument {file}, which starts with a byte-order mark", f"Run: gofmt -w {file}")
    return None


def _starts_with_mark(file: Path) -> bool:
    with file.open("rb") as source:
        return source.read(len(BOM_UTF8)) == BOM_UTF8


def command(project: Project, build: Build, profile: Path) -> Command:
    return build.go("list", "-e", "-deps", "-f", _BUILT_FILES, read=partial(_read, project, build, profile))


def _read(project: Project, build: Build, profile: Path, listing: Output) -> Reading:
    if listing.exit_code != 0:
        return Reading()
    records = read_coverage(profile) if profile.stat().st_size > _EMPTY_PROFILE_BYTES else []
    measured = {file: record for record in records if (file := build.locate(record.path))}
    built = _built_files(build, listing)
    absent = [
        FileCoverage(path=file, state="unloaded" if file in built else "not_built")
        for file in _sources(project, build)
        if file not in measured
    ]
    return Reading(
        coverage=[replace(record, path=file, import_path=False) for file, record in measured.items()] + absent
    )


def _built_files(build: Build, listing: Output) -> set[str | None]:
    packages = (line.split("|") for line in listing.lines())
    return {build.locate(f"{package}/{name}") for package, *names in packages for name in names if name}


def _sources(project: Project, build: Build) -> list[str]:
    """A module that `go` would not find by itself, such as `_examples/`, counts with the one around it."""
    folders = [folder for other in builds(project) for folder in other.modules]
    return [file for file in project.scored if owner(file, folders) in build.modules]
