"""Hides the C and C++ macros that stand where the grammar expects none, such as `API` in `API int f()`."""

import re

from scorecard.syntax.preprocessor import blank

_MACRO = rb"(?:[A-Z][A-Z0-9_]{2,}+|_[A-Z]\w*+)"
_ARGUMENTS = rb"(?:\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))"
_KEYWORD = (
    rb"(?:auto|bool|char|class|const|constexpr|double|enum|explicit|extern|float|friend|inline|int|long|namespace"
    rb"|operator|short|signed|static|struct|template|typedef|typename|unsigned|using|virtual|void)\b"
)
_CALL = re.compile(rb"(?<![\w.>:])%b(?!\w)(?P<arguments>%b)?" % (_MACRO, _ARGUMENTS))
# What follows is a whole declaration, so the macro is not its type.
_DECLARATION = re.compile(
    rb"\s+(?:(?!const\b|operator\b)%b|(?!const\b)[\w:]++(?:<[^;{}()]*>)?[\s*&]++(?:[\w:~]++[\s*&]*+)+[(;=])" % _KEYWORD
)
_CLASS_NAME = re.compile(rb"\s+\w+(?:\s+final)?\s*[:{]")
_FUNCTION_NAME = re.compile(rb"[\s*]+\w+\s*\(")
_BODY = re.compile(rb"\s*(?:\{|->|(?:const|override|final)\b)")
_LINE_END = re.compile(rb"[ \t]*(?://.*|/\*.*\*/[ \t]*)?\n\s*(?:[\w~}/]|\[\[|\Z)")
_TYPE_BEFORE = re.compile(
    rb"(?:\b(?!(?:static|inline|extern|const|return|else|virtual|friend|constexpr)\b)[a-z_]\w*|\*)\Z"
)
_LOOK_BACK = 200


def hide_macros(source: bytes) -> bytes:
    code = bytearray(source)
    for macro in _CALL.finditer(source):
        start, end = macro.span()
        if _is_decoration(bytes(code[max(0, start - _LOOK_BACK) : start]), source, end):
            code[start:end] = blank(macro[0])
    return bytes(code)


def _is_decoration(before: bytes, source: bytes, end: int) -> bool:
    if source[end : end + 1] not in (b" ", b"\n", b"\t"):
        return False
    previous = before.rstrip()
    if _DECLARATION.match(source, end):
        return True
    if previous.endswith((b"class", b"struct")):
        return bool(_CLASS_NAME.match(source, end))
    starts_line = b"\n" in before[len(previous) :] or not previous
    if starts_line and previous[-1:] in b";{}/:" and _LINE_END.match(source, end):
        return not _FUNCTION_NAME.match(source, end) or source[end - 1 : end] == b")"
    if previous.endswith((b")", b" const", b"noexcept")) and _BODY.match(source, end):
        return True
    return bool(_FUNCTION_NAME.match(source, end) and _TYPE_BEFORE.search(previous[-40:]))
