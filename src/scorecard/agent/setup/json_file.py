"""Edits one value in JSON text, and leaves every other character as it is. Comments are allowed."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_TOKEN = re.compile(r"[^\s,:]")
_DECODER = json.JSONDecoder()

Keys = Sequence[str | int]


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def parse(text: str) -> Any:
    return json.loads(_without_comments(text)) if text.strip() else {}


def put(text: str, keys: Keys, value: object) -> str:
    """The parent of `keys` must be there. An index past the end of a list appends."""
    text = text if text.strip() else "{}\n"
    members, opening, closing = _container(_without_comments(text), keys[:-1])
    step = match[1] if (match := re.search(r'(?m)^([ \t]+)"', text)) else "  "
    if old := _named(members, keys[-1]):
        return text[: old.value] + _laid_out(value, _margin(text, old.start), step) + text[old.end :]
    outer = _margin(text, opening)
    margin = _margin(text, members[-1].start) if members and "\n" in text[opening:closing] else outer + step
    label = f"{json.dumps(keys[-1])}: " if isinstance(keys[-1], str) else ""
    head = text[:closing].rstrip()
    tail = text[len(head) :] if members or "\n" in text[len(head) : closing] else f"\n{outer}{text[closing:]}"
    if members:
        head = f"{head[: members[-1].end]},{head[members[-1].end :]}"
    return f"{head}\n{margin}{label}{_laid_out(value, margin, step)}{tail}"


def drop(text: str, keys: Keys) -> str:
    """The objects and lists that this leaves empty go too, unless they hold a comment."""
    bare = _without_comments(text)
    members, opening, closing = _container(bare, keys[:-1])
    if len(keys) > 1 and len(members) == 1 and text[opening:closing] == bare[opening:closing]:
        return drop(text, keys[:-1])
    return _cut(text, bare, keys)


def _cut(text: str, bare: str, keys: Keys) -> str:
    members, opening, closing = _container(bare, keys[:-1])
    old = _named(members, keys[-1])
    assert old
    head, tail = text[: old.start].rstrip(), text[old.end :]
    if old != members[-1]:
        comma = bare.index(",", old.end)
        tail = text[old.end : comma] + text[comma + 1 :]
    elif len(members) > 1:
        comma = bare.rindex(",", 0, old.start)
        head = head[:comma] + head[comma + 1 :]
    elif len(head) == opening + 1 and not text[old.end : closing].strip():
        tail = text[closing:]
    follows_comment = len(text[: old.start].rstrip()) > len(bare[: old.start].rstrip())
    return head + "\n" * (follows_comment and not tail.startswith("\n")) + tail


def _without_comments(text: str) -> str:
    """Everything keeps its place."""
    return _STRING_OR_COMMENT.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)


def _container(bare: str, keys: Keys) -> tuple[list[_Member], int, int]:
    """The members of the object or list at `keys`, and where its brackets are."""
    opening = _next_token(bare, 0)
    members, closing = _members(bare, opening)
    for key in keys:
        inner = _named(members, key)
        assert inner
        opening = inner.value
        members, closing = _members(bare, opening)
    return members, opening, closing


def _members(bare: str, opening: int) -> tuple[list[_Member], int]:
    members: list[_Member] = []
    start = _next_token(bare, opening + 1)
    while bare[start] not in "]}":
        key, after_key = _DECODER.raw_decode(bare, start) if bare[opening] == "{" else (len(members), start)
        value = _next_token(bare, after_key)
        members.append(_Member(key, start, value, _DECODER.raw_decode(bare, value)[1]))
        start = _next_token(bare, members[-1].end)
    return members, start


def _next_token(bare: str, start: int) -> int:
    match = _TOKEN.search(bare, start)
    assert match
    return match.start()


def _named(members: Sequence[_Member], key: str | int) -> _Member | None:
    """Where a key is repeated, readers take the last."""
    return next((member for member in reversed(members) if member.key == key), None)


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def _laid_out(value: object, margin: str, step: str) -> str:
    return json.dumps(value, indent=step).replace("\n", f"\n{margin}")
