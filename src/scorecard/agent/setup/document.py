"""Another program's settings, in JSON or TOML, changed a key at a time."""

from typing import Any

from scorecard.agent.setup import json_file, toml_file
from scorecard.agent.setup.json_file import Keys
from scorecard.errors import ScorecardError


class Document:
    def __init__(self, text: str, suffix: str) -> None:
        self._syntax = toml_file if suffix == ".toml" else json_file
        self.text = text
        try:
            self._data = self._syntax.parse(text)
        except (ValueError, RecursionError) as error:
            raise ScorecardError(f"it is not valid {suffix[1:].upper()}: {error}. Correct it.") from error

    def get(self, keys: Keys) -> Any:
        """None if it is not there."""
        value = self._data
        for depth, key in enumerate(keys):
            kind, name = (dict, "a table of keys") if isinstance(key, str) else (list, "a list")
            if not isinstance(value, kind):
                place = f"`{'.'.join(map(str, keys[:depth]))}`" if depth else "its top level"
                raise ScorecardError(f"{place} is not {name}. Correct it.")
            value = (value if isinstance(value, dict) else dict(enumerate(value))).get(key)
            if value is None:
                break
        return value

    def indexes(self, keys: Keys) -> range:
        self.get((*keys, 0))  # refuses what is not a list
        return range(len(self.get(keys) or ()))

    def put(self, keys: Keys, value: object) -> None:
        """Adds the tables and lists that lead to it."""
        if self.get(keys) == value:
            return
        if self.get(keys[:-1]) is None:
            self.put(keys[:-1], {keys[-1]: value} if isinstance(keys[-1], str) else [value])
        else:
            self._become(self._syntax.put(self.text, keys, value))

    def drop(self, keys: Keys) -> None:
        self._become(self._syntax.drop(self.text, keys))

    def _become(self, text: str) -> None:
        self.text, self._data = text, self._syntax.parse(text)
