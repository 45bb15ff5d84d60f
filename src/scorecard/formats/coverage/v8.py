"""V8's own coverage, as `NODE_V8_COVERAGE` writes it: nested ranges of offsets into the code that ran.

That code may have been built from the sources, so offsets count only through a source map, or when the script is
provably the file on disk.
"""

import os.path
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import Raw, Struct

from scorecard.errors import ReportError
from scorecard.facts import Position
from scorecard.formats.coverage.source_map import SourceMap
from scorecard.formats.records import FileCoverage
from scorecard.text import decode

Span = tuple[int, int]
Marks = list[tuple[Position, bool]]

_FOREIGN = re.compile(r"node_modules/|\0|%00")
"""Dependencies, and a bundler's virtual modules."""
_BUNDLER_SCHEME = re.compile(r"^webpack://[^/]*/")
_STRIPPED_TYPES_SUFFIX = "\n\n//# sourceURL="


class _Range(Struct, rename="camel", gc=False):
    start_offset: int
    end_offset: int
    count: float


class _Function(Struct, gc=False):
    ranges: list[_Range]


class _Script(Struct, rename="camel"):
    url: str
    functions: Raw
    start_offset: int = 0
    """The length of a wrapper that the test runner put before the code."""


class _Report(Struct, rename="kebab"):
    result: list[_Script]
    source_map_cache: dict[str, Raw] = {}


class _CachedMap(Struct, rename="camel"):
    data: SourceMap | None = None
    line_lengths: list[int] | None = None


@dataclass
class _Runs:
    """Every run of one version of a script."""

    length: int = 0
    ran: set[Span] = field(default_factory=set)

    def lookup(self) -> tuple[list[int], Callable[[int], bool]]:
        """The offsets where running starts and stops, and whether the code at an offset ran."""
        edges: list[int] = []
        for start, end in sorted(self.ran):
            if edges and start <= edges[-1]:
                edges[-1] = max(edges[-1], end)
            else:
                edges += start, end
        return edges, lambda offset: bisect_right(edges, offset) % 2 == 1


@dataclass
class V8Coverage:
    files: list[FileCoverage] = field(default_factory=list)
    untraced: set[str] = field(default_factory=set)
    """Files that were loaded, but whose built code cannot be traced back to them."""
    mapped: set[str] = field(default_factory=set)
    """Scripts whose source map leads to another file. A loader gives even built code a map to itself."""


def read(data: bytes, report: Path) -> list[FileCoverage]:
    """One report that may come from another machine, whose files are looked for around the report."""
    folders = [Path.cwd(), *report.absolute().parents]
    return merge([data], lambda path: _relocated(path, folders)).files


def merge(reports: Iterable[bytes], locate: Callable[[str], Path] = Path) -> V8Coverage:
    """The reports of many processes, as one. Dependencies are left out."""
    coverage = V8Coverage()
    try:
        for (url, cached), runs in _runs_by_script(reports).items():
            _add(coverage, url, msgspec.json.decode(cached, type=_CachedMap), runs, locate)
    except msgspec.DecodeError as error:
        raise ReportError(f"the V8 coverage report cannot be read: {error}") from error
    return coverage


def _runs_by_script(reports: Iterable[bytes]) -> dict[tuple[str, bytes], _Runs]:
    scripts: dict[tuple[str, bytes], _Runs] = defaultdict(_Runs)
    for data in reports:
        report = msgspec.json.decode(data, type=_Report)
        for script in report.result:
            if script.url.startswith(("file:", "/")) and not _FOREIGN.search(script.url):
                functions = msgspec.json.decode(script.functions, type=list[_Function])
                ranges = [part for function in functions for part in function.ranges]
                runs = scripts[script.url, bytes(report.source_map_cache.get(script.url, b"{}"))]
                runs.length = max([runs.length, *(part.end_offset - script.start_offset for part in ranges)])
                runs.ran.update((a - script.start_offset, b - script.start_offset) for a, b in _spans_run(ranges))
    return scripts


def _spans_run(ranges: list[_Range]) -> Iterator[Span]:
    """Flattens nested ranges: the innermost one decides."""
    ranges.sort(key=lambda part: (part.start_offset, -part.end_offset))
    around: list[_Range] = []
    position = 0
    for part in [*ranges, _Range(2**63, 2**63, 0)]:
        while around:
            end = min(around[-1].end_offset, part.start_offset)
            if around[-1].count and position < end:
                yield position, end
            position = max(position, end)
            if around[-1].end_offset > part.start_offset:
                break
            around.pop()
        position = part.start_offset
        around.append(part)


def _add(coverage: V8Coverage, url: str, cached: _CachedMap, runs: _Runs, locate: Callable[[str], Path]) -> None:
    script = _path(url)
    traced = _through_map(script, cached.data, cached.line_lengths, runs) if cached.data and cached.line_lengths else []
    sources = set()
    for source, content, marks in traced:
        sources.add(source)
        if source != script and locate(source).is_file():
            coverage.mapped.add(script)
        if source != script and _changed_since_build(locate(source), content, locate(script)):
            coverage.untraced.add(source)
        else:
            coverage.files.append(FileCoverage(path=source, marks=marks))
    if script in sources:
        return
    if marks := _as_written(url, locate(script), runs):
        coverage.files.append(FileCoverage(path=script, marks=marks))
    else:
        coverage.untraced.add(script)


def _through_map(
    script: str, source_map: SourceMap, line_lengths: Sequence[int], runs: _Runs
) -> Iterator[tuple[str, str | None, Marks]]:
    """(path, its text when it was built, marks) for each source."""
    starts, (_, ran) = _line_starts(line_lengths), runs.lookup()
    offsets: dict[int, dict[Position, int]] = defaultdict(dict)
    for (line, column), source, place in source_map.segments():
        # Of several copies of one place, one that ran wins.
        if line < len(starts) and (place not in offsets[source] or ran(starts[line - 1] + column)):
            offsets[source][place] = starts[line - 1] + column
    contents = dict(enumerate(source_map.contents or ()))
    for index, name in enumerate(source_map.sources):
        if name and index in offsets and not _FOREIGN.search(name):
            yield _source_path(name, script), contents.get(index), _by_line(offsets[index], ran)


def _by_line(offsets: dict[Position, int], ran: Callable[[int], bool]) -> Marks:
    """A segment speaks for its own line alone: a line that the build dropped never ran."""
    marks: dict[Position, bool] = {}
    last_line = 0
    for (line, column), offset in sorted(offsets.items()):
        if line != last_line:
            marks[last_line + 1, 0] = False
            marks[line, 0] = ran(offset - 1)  # for a token that has no segment, such as a parenthesis
            last_line = line
        marks[line, column] = ran(offset)
    marks[last_line + 1, 0] = False
    ordered = list(marks.items())
    return [mark for n, mark in enumerate(ordered) if n == 0 or mark[1] != ordered[n - 1][1]]


def _as_written(url: str, file: Path, runs: _Runs) -> Marks:
    """Nothing, unless the script is as long as the file: a loader may have rewritten it."""
    if not file.is_file():
        return []
    data = file.read_bytes()
    starts = _line_starts(len(line.encode("utf-16-le")) // 2 for line in decode(data).split("\n"))
    surplus = runs.length - (starts[-1] - 1)
    mark = int(surplus == 1 and data.startswith(b"\xef\xbb\xbf"))  # `require` keeps a byte-order mark
    # Node strips types in place, and then names the file in a comment.
    if surplus not in (mark, *(len(_STRIPPED_TYPES_SUFFIX + name) for name in (url, _path(url)))):
        return []
    marks: dict[Position, bool] = {(1, 0): False}
    for index, edge in enumerate(runs.lookup()[0]):
        offset = max(edge - mark, 0)
        line = bisect_right(starts, offset)
        marks[line, offset - starts[line - 1]] = index % 2 == 0
    return list(marks.items())


def _changed_since_build(source: Path, content: str | None, built: Path) -> bool:
    if not (source.is_file() and built.is_file()):
        return False
    if content:
        return decode(source.read_bytes()).split("\n") != content.removeprefix("\ufeff").split("\n")
    return source.stat().st_mtime > built.stat().st_mtime


def _line_starts(lengths: Iterable[int]) -> list[int]:
    return list(accumulate((length + 1 for length in lengths), initial=0))


def _path(url: str) -> str:
    return unquote(urlsplit(url).path) if url.startswith("file:") else url


def _source_path(name: str, script: str) -> str:
    if _BUNDLER_SCHEME.match(name):
        return os.path.normpath(_BUNDLER_SCHEME.sub("", name))
    return os.path.normpath(os.path.join(os.path.dirname(script), _path(name)))


def _relocated(path: str, folders: Sequence[Path]) -> Path:
    """The file here that has the longest end of `path`."""
    parts = Path(path).parts
    candidates = (folder.joinpath(*parts[start:]) for start in range(len(parts)) for folder in folders)
    return next((candidate for candidate in candidates if os.path.isfile(candidate)), Path(path))
