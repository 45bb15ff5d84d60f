"""Which rules a project expects of a Ruff that it did not install itself."""

import os.path
import re
from typing import Any

from scorecard.pack import Project
from scorecard.resolving import strings, table
from scorecard_packs.python.interpreter import enclosing_folders

_EARLIER_DEFAULTS = ("E4", "E7", "E9", "F")
_WIDER_DEFAULTS_FROM = (0, 16)
_SETTINGS_FILES = (".ruff.toml", "ruff.toml", "pyproject.toml")
_PINNING_FILES = ("pyproject.toml", ".pre-commit-config.yaml", "uv.lock", "poetry.lock", "pdm.lock", "tox.ini")
_PIN = re.compile(
    r"""(?:\bruff(?:"\s*version|-pre-commit\S*\s+rev:)?|required-version)[\s=>~^"']+v?(\d+)\.(\d+)"""
    r"|ruff-pre-commit\S*\s+rev:.*frozen: v(\d+)\.(\d+)"
)


def ruff_settings(project: Project) -> dict[str, Any] | None:
    """The nearest, or None if the project does not configure Ruff."""
    for folder in enclosing_folders(project):
        for name in _SETTINGS_FILES:
            if (settings := _read(project, os.path.relpath(folder / name, project.root))) is not None:
                return settings
    return None


def _read(project: Project, file: str) -> dict[str, Any] | None:
    if not file.endswith("pyproject.toml"):
        return project.toml(file) if project.has(file) else None
    return table(project.toml(file), "tool", "ruff") if "[tool.ruff" in project.text(file) else None


def borrowed_options(project: Project, settings: dict[str, Any]) -> list[str]:
    """Ruff 0.16 turned on seven times as many rules by default, which most settings without `select` never chose."""
    lint = settings | table(settings, "lint")
    if "select" in lint or "extend" in lint or _has_nested_settings(project) or _pins_wider_defaults(project):
        return []
    # `--select` discards the file's own additions and exceptions, so they are repeated.
    selected = [*_EARLIER_DEFAULTS, *strings(lint.get("extend-select"))]
    ignored = strings([lint.get("ignore"), lint.get("extend-ignore")])
    return [f"--select={','.join(selected)}", *(f"--ignore={rule}" for rule in ignored)]


def _has_nested_settings(project: Project) -> bool:
    files = project.matching(*(f"*/{name}" for name in _SETTINGS_FILES))
    return any(not file.endswith("pyproject.toml") or "[tool.ruff" in project.text(file) for file in files)


def _pins_wider_defaults(project: Project) -> bool:
    files = [*_PINNING_FILES, *_SETTINGS_FILES, *project.matching("*requirements*.txt")]
    pins = (pin for file in files for pin in _PIN.findall(project.text(file)))
    return any(tuple(map(int, filter(None, pin))) >= _WIDER_DEFAULTS_FROM for pin in pins)
