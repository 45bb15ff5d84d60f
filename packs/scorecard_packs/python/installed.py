"""What the project's environment holds. Nothing in it is imported or run."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scorecard.pack import Project
from scorecard.text import decode
from scorecard_packs.python.import_names import normalised
from scorecard_packs.python.interpreter import find_interpreter

_FIRST_PART = re.compile(r"^(\w+)(?:/|\.py,|\.[\w.-]*so,|\s*$)", re.MULTILINE)
_PATH_FILE = re.compile(r"^([^/,\n]+\.pth),", re.MULTILINE)
_SEARCH_PATH = "import sys; print(*sys.path[1:], sep='\\n')"


def providers(project: Project) -> dict[str, set[str]]:
    """The `normalised` distributions that provide each top-level module. One that nothing owns has none."""
    found: dict[str, set[str]] = defaultdict(set)
    for folder in _search_path(project):
        for entry in _entries(folder):
            if entry.endswith((".dist-info", ".egg-info")):
                package = normalised(entry.rpartition(".")[0].partition("-")[0])
                for module in _modules(folder, entry):
                    found[module].add(package)
            else:
                found.setdefault(entry.partition(".")[0], set())
    return dict(found)


def _search_path(project: Project) -> list[Path]:
    python = find_interpreter(project)
    if python.environment:
        return list(python.environment.glob("lib/*/site-packages"))
    return [Path(line) for line in (project.ask(python.program, "-c", _SEARCH_PATH) or "").splitlines() if line]


def _modules(folder: Path, metadata: str) -> Iterator[str]:
    record = _text(folder / metadata / "RECORD")
    yield from set(_FIRST_PART.findall(record + "\n" + _text(folder / metadata / "top_level.txt")))
    for name in _PATH_FILE.findall(record):  # an editable install
        for line in filter(os.path.isabs, _text(folder / name).splitlines()):
            yield from (entry.removesuffix(".py") for entry in _entries(Path(line)))


def _entries(folder: Path) -> list[str]:
    return os.listdir(folder) if folder.is_dir() else []


def _text(path: Path) -> str:
    return decode(path.read_bytes()) if path.is_file() else ""
