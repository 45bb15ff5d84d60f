"""Locate known values in text, whole or in the pieces that test runners leave of them."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from scorecard.engines.secrets.placeholders import looks_generated

_GRAM = 8
_STRIDE = 4
"""Every fourth gram of a value is indexed, so any 11 characters of it hold one."""
_RUN = re.compile(rf"\S{{{_GRAM},}}")
_WORDY = re.compile(r"[a-z_./:-]*")
_SHORTEST = 4


class KnownValues:
    def __init__(self, values: Iterable[str]) -> None:
        self._grams: dict[str, tuple[str, int]] = {}
        whole = []
        for value in sorted({form for given in values for form in _spellings(given)}, key=len, reverse=True):
            if not (_is_long_and_random(value) and self._index(value)) and len(value) >= _SHORTEST:
                whole.append(_whole(value))
        self._whole = re.compile("|".join(whole)) if whole else None

    def _index(self, value: str) -> bool:
        last = len(value) - _GRAM
        grams = {value[at : at + _GRAM]: (value, at) for at in (*range(0, last, _STRIDE), last)}
        # A gram such as `github_p` is the public part of a token, and occurs in ordinary text.
        usable = {gram: at for gram, at in grams.items() if _RUN.fullmatch(gram) and not _WORDY.fullmatch(gram)}
        self._grams |= usable
        return bool(usable)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        if self._whole:
            yield from (match.span() for match in self._whole.finditer(text))
        if self._grams:
            for run in _RUN.finditer(text):
                yield from self._pieces(text, *run.span())

    def _pieces(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        grams, covered_to = self._grams, start
        for at in [at for at in range(start, end - _GRAM + 1) if text[at : at + _GRAM] in grams]:
            if at + _GRAM > covered_to:
                value, offset = grams[text[at : at + _GRAM]]
                back = _shared(text[max(at - offset, 0) : at][::-1], value[:offset][::-1])
                covered_to = at + _shared(text[at : at + len(value) - offset], value[offset:])
                yield at - back, covered_to


def _shared(one: str, other: str) -> int:
    """The length of the common prefix."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _spellings(value: str) -> set[str]:
    """A password is percent-encoded in a URL and plain elsewhere; output may also escape it as a string literal."""
    plain = unquote(value)
    return {value, plain, quote(plain, safe="", errors="replace"), repr(value)[1:-1]} if len(value) < 200 else {value}


def _is_long_and_random(value: str) -> bool:
    return len(value) >= 32 or looks_generated(value)


def _whole(value: str) -> str:
    """A password that is also a plain word or number is left alone inside names and paths."""
    if value.isalpha() or value.isdigit():
        return rf"(?<![\w/.-]){re.escape(value)}(?![\w/-]|\.\w)"
    return re.escape(value)
