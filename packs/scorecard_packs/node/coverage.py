"""Gathers what the runners measured, and accounts for the sources that they did not mention."""

import os.path
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage, v8
from scorecard.formats.records import FileCoverage
from scorecard.pack import Project
from scorecard_packs.node.package import Package
from scorecard_packs.node.runners import strings, tool_settings

_BUILT = re.compile(r"[^.].*\.[cm]?js")


class _Scope(Struct):
    """What Jest or Vitest was configured to leave out."""

    root: str
    globs: list[str] = []
    patterns: list[str] = []


def collect_coverage(package: Package, omitted_globs: Sequence[str], sees_every_load: bool) -> list[FileCoverage]:
    project = package.project
    measured, untraced, built = _measured(project)
    _require_some(project, set(measured), built or untraced.intersection(project.sources))
    is_omitted = _omit_rule(package, omitted_globs)
    records = []
    for file in project.scored:
        if is_omitted(file):
            records.append(FileCoverage(path=file, state="omitted"))
            continue
        # Built code with no map may have come from any source, so then none is known to be unloaded.
        unloaded = (
            [] if built or file in untraced or not sees_every_load else [FileCoverage(path=file, state="unloaded")]
        )
        records += measured.get(file, unloaded)
    return records


def _require_some(project: Project, measured: set[str], unmapped: set[str]) -> None:
    """Measuring nothing is not the same as finding that nothing ran."""
    if unmapped and measured.isdisjoint(project.sources):
        raise ReportError(
            f"the tests ran built code that has no current source map ({min(unmapped)})",
            'Turn on source maps (`"sourceMap": true` in tsconfig.json), and build again.',
        )
    if measured.isdisjoint(project.files):
        raise ReportError("the test run measured none of the project's files")


def _measured(project: Project) -> tuple[dict[str, list[FileCoverage]], set[str], set[str]]:
    """The records by file; the files that ran but cannot be traced; the built scripts that have no source map."""
    root = project.root.resolve()

    def relative(path: str) -> str:
        return os.path.relpath(os.path.realpath(root / path), root)

    native = v8.merge(_complete_reports(project.out / "v8"))
    records = native.files
    for report in sorted(project.out.glob("istanbul-*/coverage-final.json")):
        records += read_coverage(report)
    measured: dict[str, list[FileCoverage]] = {}
    for record in records:
        record.path = relative(record.path)
        measured.setdefault(record.path, []).append(record)
    untraced = set(map(relative, native.untraced))
    unknown = {*measured, *untraced} - {*project.files, *map(relative, native.mapped)}
    return measured, untraced, {path for path in unknown if _BUILT.fullmatch(path) and project.has(path)}


def _complete_reports(folder: Path) -> Iterator[bytes]:
    """A child process that a test killed can leave half a report."""
    for report in sorted(folder.glob("*.json")):
        data = report.read_bytes()
        try:
            msgspec.json.decode(data, type=msgspec.Raw)
        except msgspec.DecodeError:
            continue
        yield data


def _omit_rule(package: Package, globs: Sequence[str]) -> Callable[[str], bool]:
    root = package.project.root.resolve()
    settings = [*tool_settings(package, "c8"), *tool_settings(package, "nyc")]
    scopes = [_Scope(str(root), [*globs, *(glob for rc in settings for glob in strings(rc.get("exclude")))])]
    scopes += [msgspec.json.decode(file.read_bytes(), type=_Scope) for file in package.project.out.glob("scope-*")]
    rules = [_scope_rule(scope) for scope in scopes if scope.globs or scope.patterns]
    return lambda file: any(rule(str(root / file)) for rule in rules)


def _scope_rule(scope: _Scope) -> Callable[[str], bool]:
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.NEGATE
    names = [re.sub(r"^(!?)(?:\./|<rootDir>/)", r"\1", name.removeprefix(f"{scope.root}/")) for name in scope.globs]
    globs = glob.compile([name.rstrip("/") + ending for name in names for ending in ("", "/**")], flags=flags, limit=0)
    patterns = [pattern for pattern in map(_compiled, scope.patterns) if pattern]
    return lambda path: globs.match(os.path.relpath(path, scope.root)) or any(p.search(path) for p in patterns)


def _compiled(pattern: str) -> re.Pattern[str] | None:
    """A pattern that only JavaScript understands excludes nothing."""
    try:
        return re.compile(pattern)
    except re.error:
        return None
