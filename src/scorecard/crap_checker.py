"""`.crap-checker.json`, which `sc check` reads so that projects with one need no other settings."""

import os.path
from pathlib import Path
from typing import Any

import msgspec

from scorecard.config import Count, Positive, Section, Table
from scorecard.errors import ScorecardError, unknown
from scorecard.text import decode

FILE_NAME = ".crap-checker.json"


class _File(Section, frozen=True):
    report: str | None = None
    threshold: Positive | None = None
    max_violations: Count | None = None
    public_methods_only: bool | None = None
    ignore_files: tuple[str, ...] = ()
    ignore_coverage_files: tuple[str, ...] = ()
    ignore_classes: tuple[str, ...] = ()
    ignore_methods: tuple[str, ...] = ()


def nearest_checker_file(folder: Path) -> Path | None:
    return next((above / FILE_NAME for above in (folder, *folder.parents) if (above / FILE_NAME).is_file()), None)


def read_checker_file(path: Path, folder: Path) -> tuple[Path | None, Table]:
    """The report that it names, and its settings in the shape of `analyzer.toml`, for a check of `folder`."""
    if not path.is_file():
        raise ScorecardError(f"--config: there is no file {path}. Check the path.")
    file = _parse(path.read_bytes(), str(path))
    report = path.parent / file.report.replace("\\", "/") if file.report else None
    return report, _settings(file, os.path.relpath(folder, path.parent))


def parse_checker_settings(data: bytes, source: str) -> Table:
    return _settings(_parse(data, source), ".")


def _settings(file: _File, below: str) -> Table:
    gates = {"crap_threshold": file.threshold, "max_violations": file.max_violations}
    scope = {
        "public_only": file.public_methods_only,
        "exclude": [_gitignore_pattern(glob, below) for glob in file.ignore_files + file.ignore_coverage_files] or None,
        "ignore_symbols": _symbol_patterns(file) or None,
    }
    return {"gates": _given(gates), "scope": _given(scope)}


def _parse(data: bytes, source: str) -> _File:
    try:
        table = msgspec.json.decode(decode(data), type=dict[str, Any])
        table.pop("$schema", None)
        for key in table.keys() - _File.__struct_fields__:
            raise ScorecardError(f"{source}: {unknown('key', key, _File.__struct_fields__)}")
        return msgspec.convert(table, _File)
    except msgspec.DecodeError as error:
        raise ScorecardError(f"{source} cannot be used: {error}. Correct the file.") from error


def _given(values: Table) -> Table:
    return {key: value for key, value in values.items() if value is not None}


def _gitignore_pattern(glob: str, below: str) -> str:
    """In these globs a leading `*` crosses folders."""
    pattern = glob.replace("\\", "/").removeprefix("./").removeprefix(f"{below}/")
    return f"*{pattern}" if pattern.startswith("*/") else pattern


def _symbol_patterns(file: _File) -> list[str]:
    names = [f"{name}::*" for name in file.ignore_classes]
    names += [prefix + name for name in file.ignore_methods for prefix in ("", "*\\")]
    return [spelling for name in names for spelling in (name.lstrip("\\"), name.replace("::", "."))]
