"""Which folder an event is about. `cwd` follows the agent's every `cd`, so it is only a place to look from."""

import os
from collections.abc import Iterator

SETTINGS = "analyzer.toml"


def upwards(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def is_inside(path: str, folder: str) -> bool:
    return f"{path}/".startswith(folder.rstrip("/") + "/")


def repository_top(folder: str) -> str | None:
    return next((place for place in upwards(folder) if os.path.lexists(f"{place}/.git")), None)


def starting_folder(cwd: str) -> str:
    return os.path.abspath(os.environ.get("CLAUDE_PROJECT_DIR") or cwd)


def boundary(cwd: str) -> str:
    """The repository in which the session began, or else that folder itself."""
    start = starting_folder(cwd)
    return repository_top(start) or start


def project_root(folder: str) -> str:
    """The repository's top, unless that is no project and the session began in one below it."""
    folder = os.path.realpath(folder)
    start = os.path.realpath(os.environ.get("CLAUDE_PROJECT_DIR") or repository_top(folder) or folder)
    top = repository_top(folder) or (start if is_inside(folder, start) else folder)
    return top if start == top or _is_project(top) else _nearest_project(start, top)


def _nearest_project(start: str, top: str) -> str:
    return next((place for place in upwards(start) if is_inside(place, top) and _is_project(place)), top)


def _is_project(folder: str) -> bool:
    from scorecard.workspace.layout import is_manifest

    return os.path.isdir(folder) and any(name == SETTINGS or is_manifest(name) for name in os.listdir(folder))
