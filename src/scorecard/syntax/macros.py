"""Hides the C and C++ macros that stand where the grammar expects none, such as `API` in `API int f()`.

Left in, one of them can turn a class into a function or swallow the definitions after it.
"""

import re

from scorecard.syntax.preprocessor import COMMENT_OR_STRING, blank

_LOOK_BACK = 300
_ARGUMENTS = rb"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))*+\)"
# Most macros are constants or calls, which an operator or a semicolon follows.
_MACRO = re.compile(
    rb"[A-Z_](?<![\w.>:].)(?:[A-Z0-9_]{2,}+|(?<=_)[A-Z_]\w*+)(?!\w)(?:%b)?+(?=\s+[\w~{}*(\[]|\s*->|\s*>|\s*\Z)"
    % _ARGUMENTS
)
_DECLARATION = re.compile(
    rb"""\s+(?: (?:auto|bool|char|class|constexpr|double|enum|explicit|extern|float|friend|inline|int|long|namespace
                 |short|signed|static|struct|template|typedef|typename|unsigned|using|virtual|void)\b
              | (?:const\s+)?+(?!operator\b)[\w:]++(?:<[^;{}()]*>)?[\s*&]++(?:[\w:~]++[\s*&]*+)+[(;=]
              | ~\w+\(\)\s*[{;=\w]
              | operator\s+\w
              | [\w:]+\s*%b\s*(?:noexcept\s*)?:\s*[\w:]+[({<] )"""
    % _ARGUMENTS,
    re.VERBOSE,
)
_TYPE = re.compile(
    rb"""\b(?!(?:static|inline|extern|const|constexpr|volatile|register|mutable|virtual|explicit|friend|typedef|typename
               |return|else|do|case|throw|new|delete|sizeof|and|or|not|union|enum|co_\w+)\b)[a-z_]\w*\Z""",
    re.VERBOSE,
)
_CLASS_NAME = re.compile(rb"\s+\w+(?:\s+final)?\s*[:{]")
_FUNCTION_NAME = re.compile(rb"[\s*]+\w+\s*\(")
_VARIABLE_NAME = re.compile(rb"[\s*]+\w+\s*[(;,=)\[]")
_BODY = re.compile(rb"\s*(?:\{|->|(?:const|override|final)\b)")
_LINE_END = re.compile(rb"[ \t]*\n\s*(?:[\w~}]|\[\[|\Z)")
_TEMPLATE_HEAD = re.compile(rb"template\s*<(?:[^;{}]*,)?\Z")
_DECISION = re.compile(rb"&&|\|\||\?|\{")


def hide_macros(source: bytes) -> bytes:
    code = bytearray(source)
    bare = bytearray(COMMENT_OR_STRING.sub(_empty, source))
    for start, end in [macro.span() for macro in _MACRO.finditer(bare)]:
        before = bytes(bare[max(0, start - _LOOK_BACK) : start])
        macro = bytes(bare[start:end])
        if _is_template_parameter(before, macro, bare, end):
            code[start:end] = bare[start:end] = b"int" + blank(macro[3:])
        elif _is_own_line(before, macro, bare, end) or _is_decoration(before.rstrip(), bare, end):
            code[start:end] = bare[start:end] = blank(macro)
    return bytes(code)


def _empty(match: re.Match[bytes]) -> bytes:
    found = match[0]
    return blank(found) if found.startswith(b"/") else found[:1] + blank(found[1:-1]) + found[-1:]


def _is_template_parameter(before: bytes, macro: bytes, code: bytearray, end: int) -> bool:
    """`template <typename T, ENABLE_IF(...)>`"""
    return macro.endswith(b")") and code[end : end + 1] == b">" and bool(_TEMPLATE_HEAD.search(before.rstrip()))


def _is_own_line(before: bytes, macro: bytes, code: bytearray, end: int) -> bool:
    """`BEGIN_NAMESPACE` or `DECLARE(x)`, with no semicolon. A return type on its own line is not that."""
    if not _LINE_END.match(code, end) or _DECISION.search(macro):
        return False
    is_return_type = not macro.endswith(b")") and _FUNCTION_NAME.match(code, end)
    return before.rstrip()[-1:] in b';{}:>"' and not is_return_type


def _is_decoration(previous: bytes, code: bytearray, end: int) -> bool:
    if previous.endswith((b"class", b"struct")):
        return bool(_CLASS_NAME.match(code, end))
    if previous[-20:].split()[-1:] in ([b"if"], [b"explicit"]) or _DECLARATION.match(code, end):
        return True
    if previous.endswith((b")", b" const", b"noexcept")):
        return bool(_BODY.match(code, end))
    if previous.endswith(b"*"):
        return bool(_FUNCTION_NAME.match(code, end))
    return bool(_VARIABLE_NAME.match(code, end) and _TYPE.search(previous[-40:]))
