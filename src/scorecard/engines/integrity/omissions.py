"""Reads what the settings of coverage tools leave out. Programs, such as `jest.config.js`, are not read."""

import configparser
import json
import tomllib
from collections.abc import Callable
from typing import Any

from scorecard.text import decode

_COVERAGE_PY = [
    (section, key)
    for section in ("run", "report")
    for key in ("omit", "exclude_lines", "exclude_also", "partial_branches")
]
_JEST = "coveragePathIgnorePatterns"


def _ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return {name.removeprefix("coverage:"): dict(parser[name]) for name in parser.sections()}


_FILES: dict[str, tuple[Callable[[str], Any], list[tuple[str, ...]]]] = {
    **dict.fromkeys((".coveragerc", "setup.cfg", "tox.ini"), (_ini, [*_COVERAGE_PY])),
    "pyproject.toml": (tomllib.loads, [("tool", "coverage", *keys) for keys in _COVERAGE_PY]),
    "package.json": (json.loads, [("jest", _JEST), ("nyc", "exclude"), ("c8", "exclude")]),
    "jest.config.json": (json.loads, [(_JEST,)]),
    **dict.fromkeys((".nycrc", ".nycrc.json", ".c8rc", ".c8rc.json"), (json.loads, [("exclude",)])),
}
FILE_NAMES = frozenset(_FILES)


def omit_rules(name: str, data: bytes) -> set[str]:
    """Empty for a file that its own tool could not read either."""
    parse, places = _FILES[name]
    try:
        settings = parse(decode(data))
    except (ValueError, configparser.Error):
        return set()
    return {rule.strip() for keys in places for rule in _rules_at(settings, keys) if rule.strip()}


def _rules_at(value: Any, keys: tuple[str, ...]) -> list[str]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, str):
        return (value.replace(",", "\n") if keys[-1] == "omit" else value).split("\n")
    return list(map(str, value)) if isinstance(value, list) else []
