"""Replace credentials in text, and in every string of a record."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate, chain
from operator import attrgetter
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from msgspec import Struct, structs

from scorecard.engines.secrets.environment import secret_values
from scorecard.engines.secrets.known import KnownValues
from scorecard.engines.secrets.matching import find, matches
from scorecard.engines.secrets.prefilter import formats_in
from scorecard.text import valid_unicode

MASK = "[masked]"
T = TypeVar("T")

_VOCABULARY = frozenset({"id", "rule", "engine", "engines_run", "engines_skipped", "pack", "version", "scores"})
"""Fields that hold the product's own words, which readers of a report match on."""
_SEPARATOR = "\n--\0\n"
"""Joins strings for one search. No format, not even a private key, reads across it."""
_COLLECTIONS = (tuple, list, set, frozenset)


class Masker:
    """Masks the given values, those of secret-named variables in `env`, and anything shaped like a credential."""

    def __init__(self, values: Iterable[str], env: Mapping[str, str]) -> None:
        shaped = (match.value for value in env.values() for match in find(value))
        self._known = KnownValues(chain(values, secret_values(env), shaped))

    def text(self, text: str) -> str:
        """The result has as many lines as `text`."""
        return _cover(text, self._spans(text))

    def deep(self, value: T) -> T:
        """Masks the strings in nested structs, collections and dicts, and makes each fit to be encoded."""
        strings = list(_strings([value]))
        starts = [0, *accumulate(len(string) + len(_SEPARATOR) for string in strings)]
        spans: dict[str, list[tuple[int, int]]] = {}
        for start, end in self._spans(_SEPARATOR.join(strings)):
            index = bisect_right(starts, start) - 1
            spans.setdefault(strings[index], []).append((start - starts[index], end - starts[index]))
        masked = {string: _cover(string, found) for string, found in spans.items()}
        masked |= {raw: valid_unicode(masked.get(raw, raw)) for raw in strings if valid_unicode(raw) != raw}
        return cast(T, _replaced(value, masked)) if masked else value

    def _spans(self, text: str) -> list[tuple[int, int]]:
        shaped = matches(text, formats_in(text.encode(errors="replace")))
        # A runner that prints a token whole may abbreviate it a line later.
        pieces = KnownValues(match.value for match in shaped).spans(text)
        return sorted(chain(self._known.spans(text), pieces, *(match.spans for match in shaped)))


def _cover(text: str, spans: list[tuple[int, int]]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in spans:
        if start > done or not parts:
            parts += [text[done:start], MASK]
        parts.append("\n" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join([*parts, text[done:]])


@cache
def _text_fields(record: type[Struct]) -> tuple[str, ...]:
    return tuple(f.name for f in structs.fields(record) if f.name not in _VOCABULARY and _may_hold_text(f.type))


def _may_hold_text(annotation: Any) -> bool:
    if get_origin(annotation) is Literal or annotation in (int, float, bool, type(None), ...):
        return False
    parts = get_args(annotation)
    return not parts or any(map(_may_hold_text, parts))


def _strings(values: list[Any]) -> set[str]:
    """Works a column at a time, which keeps a table of 50,000 rows out of Python loops."""
    found: set[str] = set()
    kinds = set(map(type, values))
    for kind in kinds:
        alike: list[Any] = values if len(kinds) == 1 else [value for value in values if type(value) is kind]
        found |= set(alike) if kind is str else _strings(list(_children(kind, alike)))
    return found


def _children(kind: type, alike: list[Any]) -> Iterable[Any]:
    if issubclass(kind, Struct):
        return chain.from_iterable(map(attrgetter(name), alike) for name in _text_fields(kind))
    if kind is dict:
        return chain(chain.from_iterable(alike), chain.from_iterable(map(dict.values, alike)))
    return chain.from_iterable(alike) if kind in _COLLECTIONS else ()


def _replaced(value: Any, masked: dict[str, str]) -> Any:
    kind: Any = type(value)
    if kind is str:
        return masked.get(value, value)
    if isinstance(value, Struct):
        return structs.replace(value, **{name: _replaced(getattr(value, name), masked) for name in _text_fields(kind)})
    if kind is dict:
        return {_replaced_key(key, masked): _replaced(item, masked) for key, item in value.items()}
    return kind(_replaced(item, masked) for item in value) if kind in _COLLECTIONS else value


def _replaced_key(key: Any, masked: dict[str, str]) -> Any:
    """A key that is a plain word is structure, even if someone also uses the word as a password."""
    return key if isinstance(key, str) and key.isalpha() and key.islower() else masked.get(key, key)
