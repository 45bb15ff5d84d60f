"""Hides preprocessor lines from the grammar, so that it reads the code of every branch as one text.

Each edit replaces bytes with spaces, so no position moves.
"""

import re
from dataclasses import dataclass, field

_DIRECTIVE = re.compile(
    rb"""\n[ \t]*\#[ \t]*(if|ifn?def|elif\w*|elseif|else|endif|define|undef|pragma|error|warning|region|endregion)\b
         ((?: [^\n\\"/*]+ | \\\n? | "(?:[^"\\\n]|\\.)*" | /\*(?s:.*?)\*/ | //.* | \*(?!/) | ["/] )*+)""",
    re.VERBOSE,
)
COMMENT_OR_STRING = re.compile(
    rb"""//.*|/\*(?s:.*?)\*/|R"(\w*)\((?s:.*?)\)\1"|'(?:[^'\\\n]|\\.)'|"(?:[^"\\\n]++|\\.)*+["]"""
)
_BRACE = re.compile(COMMENT_OR_STRING.pattern + rb"|[{}]")
_SIGNATURE = re.compile(rb"(?![^(]*\b(?:if|while|for|foreach|catch)\b)[^{};]*\)\s*")
_AFTER_HEAD = re.compile(rb"\s*(?:\{|=>|:|where\b)")
_GUARD = re.compile(rb"\#\s*(?:ifndef|if\s*!\s*defined)[\s(]*(\w+)[^\n]*\s*\#\s*define\s+\1\b")
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@dataclass
class _Conditional:
    start: int
    branch_start: int
    branches: list[range] = field(default_factory=list)


def blank(code: bytes) -> bytes:
    return code.translate(_BLANKS)


def resolve(source: bytes) -> tuple[bytes, list[range]]:
    """The source without its directives, and the byte ranges that are compiled only under some condition."""
    code = bytearray(source)
    unclosed: list[_Conditional] = []
    regions = []
    for match in _DIRECTIVE.finditer(b"\n" + source):
        word, start, end = match[1], match.start(), match.end() - 1
        code[start:end] = blank(source[start:end])
        if word.startswith(b"if"):
            unclosed.append(_Conditional(start, end))
        elif unclosed and word.startswith((b"el", b"endif")):
            current = unclosed[-1]
            current.branches.append(range(current.branch_start, start))
            current.branch_start = end
            if word == b"endif":
                _drop_repeats(code, unclosed.pop().branches, end)
                _balance(code, current.branches)
                regions += _unless_guard(source, range(current.start, end))
    return bytes(code), regions


def _unless_guard(source: bytes, region: range) -> list[range]:
    return [] if _GUARD.match(source, source.index(b"#", region.start)) else [region]


def _drop_repeats(code: bytearray, branches: list[range], end: int) -> None:
    """Keeps one of several signatures for the body that follows, and a body rather than a bare semicolon."""
    for branch in branches[1:]:
        other = bytes(code[branch.start : branch.stop])
        is_signature = _SIGNATURE.fullmatch(other) and _AFTER_HEAD.match(code, end)
        if is_signature or other.strip() == b";":
            code[branch.start : branch.stop] = blank(other)


def _balance(code: bytearray, branches: list[range]) -> None:
    """Where each branch opens or closes the same block, only one of them may."""
    if len(branches) < 2:
        return
    opening, closing = zip(*(_unmatched_braces(code, branch) for branch in branches), strict=True)
    for surplus in [*filter(None, opening)][1:] + [*filter(None, closing)][1:]:
        for offset in surplus:
            code[offset] = ord(" ")


def _unmatched_braces(code: bytearray, branch: range) -> tuple[list[int], list[int]]:
    opening: list[int] = []
    closing: list[int] = []
    for match in _BRACE.finditer(code, branch.start, branch.stop):
        if match[0] == b"{":
            opening.append(match.start())
        elif match[0] == b"}" and opening:
            opening.pop()
        elif match[0] == b"}":
            closing.append(match.start())
    # `} else {` closes one block and opens another, which leaves the depth as it was.
    return opening[len(closing) :], closing[len(opening) :]
