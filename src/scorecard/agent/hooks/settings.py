"""The settings that the hooks go by: the user's file, under `.claude-crap.json`, under the project's."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from scorecard import claude_crap
from scorecard.config import FILE_NAME, Config, Strictness, Table, config_files, overlay, parse_table, strictness_named
from scorecard.inheritance import config_at
from scorecard.text import decode

PROJECT_FILES = (claude_crap.FILE_NAME, FILE_NAME)
_VARIABLES = ("SC_STRICTNESS", "CLAUDE_CRAP_STRICTNESS")

Texts = dict[str, str]
"""The settings files' contents: the project's by their name, the user's by its whole path."""


def read_settings(root: Path) -> Texts:
    users = {str(path): path for path in config_files(root) if path != root / FILE_NAME}
    files = users | {name: root / name for name in PROJECT_FILES}
    return {name: decode(path.read_bytes()) for name, path in files.items() if path.is_file()}


def config_from(texts: Mapping[str, str]) -> Config:
    table: Table = {}
    for name in [*(name for name in texts if name not in PROJECT_FILES), *filter(texts.__contains__, PROJECT_FILES)]:
        parse = claude_crap.parse_agent_settings if name == claude_crap.FILE_NAME else parse_table
        table = overlay(table, parse(texts[name].encode(), name))
    if claude_crap.FILE_NAME in texts:  # its exclusions add to the others
        others = config_from({name: text for name, text in texts.items() if name != claude_crap.FILE_NAME})
        own = claude_crap.parse_agent_settings(texts[claude_crap.FILE_NAME].encode(), claude_crap.FILE_NAME)
        table = overlay(table, {"scope": {"exclude": [*others.scope.exclude, *own["scope"]["exclude"]]}})
    return msgspec.convert(table, Config)


def settings_for(root: str, file: str) -> tuple[Config, str]:
    """Those of the sub-project that holds `file`, and the file's name as they see it."""
    return config_at(Path(root), config_from(read_settings(Path(root))), file)


def strictness_in_environment() -> Strictness | None:
    return next((strictness_named(value, name) for name in _VARIABLES if (value := os.environ.get(name))), None)
