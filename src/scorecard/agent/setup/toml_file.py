"""Edits one value in TOML text, and keeps its comments and layout."""

import tomllib
from contextlib import suppress
from difflib import SequenceMatcher
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from scorecard.agent.setup.json_file import Keys


def parse(text: str) -> Any:
    return tomllib.loads(text)


def put(text: str, keys: Keys, value: object) -> str:
    """A new table goes at the end, where it parts no comment from what the comment is about."""
    if isinstance(value, dict):
        nested = reduce(lambda inner, key: {key: inner}, reversed(keys), value)
        appended = (text.removesuffix("\n") + "\n\n" if text else "") + tomlkit.dumps(nested)
        with suppress(tomllib.TOMLDecodeError):  # an inline table cannot be added to from outside
            parse(appended)
            return appended
    document = tomlkit.parse(text)
    _parent(document, keys)[keys[-1]] = value
    return tomlkit.dumps(document)


def drop(text: str, keys: Keys) -> str:
    """tomlkit counts the comments above the next table as part of this one, so they are put back."""
    document = tomlkit.parse(text)
    del _parent(document, keys)[keys[-1]]
    before, after = text.split("\n"), tomlkit.dumps(document).split("\n")
    lines = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        lines += after[new_start:new_end]
        lines += [line for line in before[start:end] if change != "equal" and line.lstrip().startswith("#")]
    kept = "\n".join(lines).rstrip("\n")
    return kept and f"{kept}\n"


def _parent(document: Any, keys: Keys) -> Any:
    return reduce(getitem, keys[:-1], document)
