"""`integrity.suppression`: directives that the base did not have."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scorecard.engines import secrets
from scorecard.engines.integrity.directives import suppressions
from scorecard.engines.integrity.edits import Edit, Version
from scorecard.engines.integrity.pairing import overlap, pair
from scorecard.facts import Comment
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.text import split_lines
from scorecard.workspace.layout import Role

_ALLOW = "sc:allow"
_SPELLING = re.compile(r"-(?:next-)?line$|NEXTLINE$|(?<=^@ts-)(?:ignore|expect-error)|(?<=#\[)(?:allow|expect)|\s")


class _Directive(NamedTuple):
    file: str
    line: int
    text: str
    kind: str
    """The same for spellings that silence the same."""
    rules: tuple[str, ...]
    code: frozenset[str]
    """The words of the line that it is about."""
    symbol: str | None


def new_suppressions(edits: Sequence[Edit]) -> Iterator[Finding]:
    unparsed = {edit.path for edit in edits if edit.old and edit.old.facts.skipped}
    for found in _unpaired(edits):
        if found.file not in unparsed:
            message = f"New `{_shown(found)}`" + (f" in {found.symbol}" if found.symbol else "")
            yield finding("integrity.suppression", message, file=found.file, line=found.line, symbol=found.symbol)
    for edit in filter(_is_newly_generated, edits):
        message = "The file now looks generated or minified, so it is no longer scored"
        yield finding("integrity.suppression", message, file=edit.path, line=1)


def _unpaired(edits: Sequence[Edit]) -> list[_Directive]:
    old = [found for edit in edits if edit.old for found in _directives(edit.old, edit.path)]
    new = [found for edit in edits if edit.new for found in _directives(edit.new, edit.path)]
    pairs = pair(old, new, _SAME_KEYS, _likeness)
    return [found for index, found in enumerate(new) if index not in pairs]


def _shown(found: _Directive) -> str:
    return (
        f"{found.text}({', '.join(found.rules)})]" if re.fullmatch(r"#!?\[(?:allow|expect)", found.text) else found.text
    )


_SAME_KEYS: tuple[Callable[[_Directive], object], ...] = (
    lambda found: (found.file, found.kind, found.rules, found.code, found.symbol),
    lambda found: (found.kind, found.rules, found.code),
)


def _likeness(old: _Directive, new: _Directive) -> float:
    """Above 0 for a directive that stayed with its code while that was edited, and that silences no more now."""
    if old.kind != new.kind or (len(new.rules) or math.inf) > (len(old.rules) or math.inf):
        return 0
    shared = max(overlap(old.code, new.code), overlap(new.code, old.code))
    same_place = (old.file, old.symbol) == (new.file, new.symbol)
    return shared + same_place if same_place or shared >= 0.6 else 0


def _is_newly_generated(edit: Edit) -> bool:
    old, new = edit.old, edit.new
    return bool(old and new and new.role is Role.SHIPPED and old.facts.functions and new.facts.machine_made)


def _directives(version: Version, file: str) -> Iterator[_Directive]:
    found = [(comment, *each) for comment in _comments(version) for each in suppressions(comment.text)]
    lines = split_lines(version.data) if found else []
    for comment, text, rules in found:
        # In a test, this one asserts that the types refuse something.
        if not (text == "@ts-expect-error" and version.role is Role.TEST):
            line, code = _subject(comment, lines)
            around = [row.symbol for row in version.facts.functions if row.start[0] <= line <= row.end_line]
            kind, symbol = _SPELLING.sub("", text).lower(), around[-1] if around else None
            yield _Directive(file, comment.line, text, kind, tuple(rules), frozenset(re.findall(r"\w+", code)), symbol)


def _comments(version: Version) -> list[Comment]:
    """`sc:allow` waives a secret in any file, and outside comments too."""
    comments = [*version.facts.comments, *version.facts.annotations]
    seen = {comment.line for comment in comments if _ALLOW in comment.text}
    lines = split_lines(version.data) if _ALLOW.encode() in version.data.replace(b"\0", b"") else []
    waived = [(number, line) for number, line in enumerate(lines, 1) if _ALLOW in line and number not in seen]
    return comments + [Comment(number, _ALLOW) for number, line in waived if secrets.find(line.replace(_ALLOW, ""))]


def _subject(comment: Comment, lines: Sequence[str]) -> tuple[int, str]:
    """The code on its own line, or else on the next line that has any."""
    own = "".join(lines[comment.line - 1 : comment.line]).replace(comment.text.partition("\n")[0], "")
    if re.search(r"\w", own):
        return comment.line, own
    after = comment.line + comment.text.count("\n")
    following = enumerate(lines[after : after + 20], after + 1)
    return next((entry for entry in following if re.match(r"\s*[\w$(<]", entry[1])), (comment.line, ""))
