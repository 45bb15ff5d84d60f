"""The settings of a sub-project: its parent's, then its own file, then the flags."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from scorecard.config import FILE_NAME, Config, Table, overlay, read_table

_NOT_INHERITED = ("pack", "commands")


def inherited_config(parent: Config, path: str, folder: Path, flags: Table) -> Config:
    """`path` leads from the parent's folder to `folder`."""
    settings = {key: value for key, value in msgspec.to_builtins(parent).items() if key not in _NOT_INHERITED}
    for table, key in [
        (settings["scope"], "exclude"),
        (settings["scope"], "include"),
        (settings["secrets"], "allow_paths"),
        *((override, "paths") for override in settings["overrides"]),
    ]:
        table[key] = rebased(table[key], path)
    own = read_table(folder / FILE_NAME) if (folder / FILE_NAME).is_file() else {}
    return msgspec.convert(overlay(overlay(settings, own), flags), Config)


def config_at(folder: Path, config: Config, file: str) -> tuple[Config, str]:
    """The settings of the sub-project that holds `file`, and the file's name as they see it."""
    path = folder / file
    for parent in reversed(path.parents[: file.count("/")]):
        if (parent / FILE_NAME).is_file():
            config, folder = inherited_config(config, str(parent.relative_to(folder)), parent, {}), parent
    return config, str(path.relative_to(folder))


def rebased(patterns: Iterable[str], path: str) -> list[str]:
    """Gitignore patterns that match inside the folder `path` what these match from above it."""
    result = []
    for pattern in patterns:
        sign, body = "!" * pattern.startswith("!"), pattern.removeprefix("!").removeprefix("./")
        segments = body.strip("/").split("/") if "/" in body.rstrip("/") else ["**", body.rstrip("/")]
        for rest in dict.fromkeys(_remainders(segments, path.split("/"))):
            result.append(f"{sign}/{rest}{'/' * body.endswith('/')}" if rest else f"{sign}*")
    return result


def _remainders(segments: Sequence[str], folders: Sequence[str]) -> Iterable[str]:
    """What can be left of a pattern once it has matched `folders`. "" means that it matches all below."""
    if not (segments and folders):
        return ["/".join(segments)]
    if segments[0] == "**":
        return [*_remainders(segments[1:], folders), *_remainders(segments, folders[1:])]
    return _remainders(segments[1:], folders[1:]) if fnmatchcase(folders[0], segments[0]) else []
