"""Coverage with no set-up.

Every Python process of the suite records the lines that it runs. Meanwhile another process works out which lines are
executable, which takes far longer than joining the two afterwards.
"""

import importlib.util
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import FileCoverage
from scorecard.pack import Command, Project, Step
from scorecard_packs.python.calls import Entry, Inline, function_records, read_calls, watch_calls
from scorecard_packs.python.helpers import install_helper
from scorecard_packs.python.interpreter import Interpreter
from scorecard_packs.python.runners import pytest_settings

_CACHE = "python-lines.json"
_OLDEST_BORROWER = (3, 11)
_FIRST_WITH_MONITORING = (3, 12)
_SETTINGS_FILES = (".coveragerc", ".coveragerc.toml", "setup.cfg", "tox.ini", "pyproject.toml")
_LIGHT_THREADS = re.compile(r"^concurrency\s*=[\s\w,\"'\[]*?(greenlet|gevent|eventlet)", re.MULTILINE)
_SIGTERM = re.compile(r"^sigterm\s*=\s*true", re.MULTILINE | re.IGNORECASE)
_RECORDING = """\
[run]
parallel = true
data_file = {data}
include = {include}
omit = */site-packages/*
disable_warnings = no-data-collected, already-imported, no-ctracer, no-sysmon, trace-changed
"""


class _Lines(msgspec.Struct, frozen=True):
    key: str = ""
    """Stands for the file's content and all else that the answer depends on."""
    omitted: bool = False
    statements: list[int] = []
    excluded: set[int] = set()
    continued: dict[int, int] = {}
    """For each later line of a statement, its first."""
    watched: bool = False
    """In a request: `inline` is wanted."""
    inline: list[Inline] | None = None


def measured(step: Step, project: Project, python: Interpreter) -> Step:
    """The same step, with coverage of `project.scored`."""
    lent = _lend_coverage(project)
    env = _recording(project, python)
    request = project.out / "scored.json"
    known = project.recall(_CACHE, dict[str, _Lines]) or {}
    watched = watch_calls(project)
    last = {
        file: msgspec.structs.replace(known.get(file, _Lines()), watched=file in watched) for file in project.scored
    }
    request.write_bytes(msgspec.json.encode(last))
    analysis = [_analyst(project, python), "-I", install_helper(project, "sc_lines.py"), str(lent), str(request)]
    return replace(
        step,
        commands=[
            replace(command, env={**command.env, **env}) for command in step.commands if isinstance(command, Command)
        ],
        beside=[Command([*analysis, str(project.out / "lines.json")], found=(), env=_named_settings(project))],
        coverage=partial(_read_coverage, project, known),
    )


def _lend_coverage(project: Project) -> Path:
    """A folder that holds sc's coverage.py and none of its other packages."""
    folder = project.out / "lent"
    folder.mkdir(exist_ok=True)
    spec = importlib.util.find_spec("coverage")
    if spec and spec.origin and not (folder / "coverage").is_symlink():
        (folder / "coverage").symlink_to(Path(spec.origin).parent)
    return folder


def _analyst(project: Project, python: Interpreter) -> str:
    """The project's interpreter knows its syntax and its coverage plugins, but an old one cannot borrow."""
    too_old = () < python.version(project) < _OLDEST_BORROWER
    if too_old and project.ask(python.program, "-I", "-c", "import coverage") is None:
        return sys.executable
    return python.program


def _named_settings(project: Project) -> dict[str, str]:
    named = re.search(r"--cov-config[= ]([\w./-]+)", pytest_settings(project) or "")
    return {"COVERAGE_RCFILE": named[1]} if named and project.has(named[1]) else {}


def _recording(project: Project, python: Interpreter) -> dict[str, str]:
    """The variables that start coverage.py in each process. The project's `source` and `branch` play no part."""
    install_helper(project, "sc_record.py")
    data = project.out / "hits" / "coverage"
    data.parent.mkdir(exist_ok=True)
    settings = project.out / "recording.ini"
    env = {"COVERAGE_PROCESS_START": str(settings), "COVERAGE_FILE": str(data)}
    text = _RECORDING.format(data=str(data).replace("$", "$$"), include=", ".join(_patterns(project)))
    own = "\n".join(map(project.text, _SETTINGS_FILES))
    if python.version(project) >= _FIRST_WITH_MONITORING:
        env["COVERAGE_CORE"] = "sysmon"
    elif threads := _LIGHT_THREADS.search(own):
        text += f"concurrency = thread, {threads[1]}\n"
    if _SIGTERM.search(own):
        text += "sigterm = true\n"
    settings.write_text(text, encoding="utf-8")
    return env


def _patterns(project: Project) -> list[str]:
    """The top-level folders and files that hold scored code. coverage.py's patterns cannot escape, so `?` stands in."""
    tops = {file.partition("/")[:2] for file in project.scored}
    root = project.root.resolve()
    return sorted(re.sub(r"[^\w/.-]", "?", f"{root}/{top}{slash}", flags=re.ASCII) + "*" for top, slash in tops)


def _read_coverage(project: Project, known: dict[str, _Lines]) -> list[FileCoverage]:
    files = msgspec.json.decode((project.out / "lines.json").read_bytes(), type=dict[str, _Lines])
    if (current := {file: known[file] for file in project.sources if file in known} | files) != known:
        project.remember(_CACHE, current)
    records = list((project.out / "hits").iterdir())
    if not records:
        raise ReportError("the tests recorded no coverage")
    hits: dict[str, int] = defaultdict(int)
    for record in records:
        for path, bits in _hits(record):
            hits[path] |= bits
    calls = read_calls(project)
    return [_joined(project.root / file, lines, hits, calls) for file, lines in files.items()]


def _hits(record: Path) -> Iterator[tuple[str, int]]:
    """Each file that one process ran, with bit n set if it ran line n."""
    import sqlite3

    try:
        if record.suffix == ".json":
            traced = msgspec.json.decode(record.read_bytes(), type=dict[str, set[int]])
            yield from ((path, sum(1 << line for line in lines)) for path, lines in traced.items())
            return
        with closing(sqlite3.connect(record)) as data:
            for path, bits in data.execute("select path, numbits from line_bits join file on file.id = file_id"):
                yield path, int.from_bytes(bits, "little")
    except (sqlite3.Error, msgspec.DecodeError):
        return  # The process was killed while it wrote.


def _joined(path: Path, lines: _Lines, hits: dict[str, int], calls: dict[str, set[Entry]]) -> FileCoverage:
    if lines.omitted:
        return FileCoverage(path=str(path), state="omitted")
    real = str(path.resolve())
    bits = hits.get(real, 0)
    functions = function_records(lines.inline or (), calls[real]) if real in calls else ()
    continued = {first for line, first in lines.continued.items() if bits >> line & 1}
    ran = {line: bool(bits >> line & 1) or line in continued for line in lines.statements}
    return FileCoverage(path=str(path), lines=ran, functions=functions, excluded_lines=lines.excluded)
