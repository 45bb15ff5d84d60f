"""Hides template syntax from the HTML parser, and reads the attributes that frameworks bind."""

import re

from scorecard.markup import Element

VALUE, CONTROL = "\ufdd0", "\ufdd1"
"""Stand for a value that is put in, and for a statement. They are noncharacters, which no text holds."""

_COMMENT = r"\{#\s.*?#\}|\{%-?\s*comment\b.*?endcomment\s*-?%\}|\{\{!--.*?--\}\}|<%--.*?--%>"
_STATEMENT = (
    r"\A---\n.*?^---$|\{%.*?%\}|<%.*?%>|<\?(?!xml).*?\?>|<!--\s*#include.*?-->|</?[#@]\w[^>]*>|@@\w+|\{#\w[^\n{}]*#\}"
    r"|\{\{[-~]?\s*(?:[#/>^{!]|(?:if|else|end|range|with|define|block|template|partial)\b).*?\}\}+"
    r"|^[ \t]*@(?:if|for|foreach|switch|model|using|extends|include|section|yield)\b"
)
_EXPRESSION = r"\{\{(?:(?!</).)*?\}\}+|\$\{[^}\n]*\}|%(?:[A-Z]+_[A-Z_]+|sveltekit\.[\w.]+)%"
_FLAGS = re.DOTALL | re.MULTILINE
_SYNTAX = rf"(?P<comment>{_COMMENT})|(?P<statement>{_STATEMENT})|{_EXPRESSION}"
_IN_A_TAG = re.compile(_SYNTAX, _FLAGS)
# Scripts, styles, comments and code samples have braces of their own.
_VERBATIM = (
    r"(?P<open><(?P<tag>script|style|pre|code|textarea)(?=[\s>])(?:<[%?].*?[%?]>|[^>])*+>)(?P<body>.*?</(?P=tag))"
    r"|(?P<remark><!--.*?-->)"
)
_IN_A_PAGE = re.compile(f"{_SYNTAX}|{_VERBATIM}", _FLAGS)
_SIGN = re.compile(r"\{[{%#]|<[%?#@]|\$\{|%[A-Zs]|#include|@[@a-z]|\A---")

_BOUND = re.compile(r"(?::|(?:v|x)-bind:|th:|(?:data-)?ng-(?:attr-)?|\[(?:attr\.)?)([\w-]+).*")
_SPREAD = re.compile(
    rf"(?:v|x)-bind|(?:v-bind)?:\[.*|th:(?:attr|field)|layout:.*|asp-.*|data-(?:bind|i18n|l10n).*|.*[{VALUE}{CONTROL}].*"
)
_CONTENT = re.compile(
    r"(?:v|x)-(?:text|html|t)|th:(?:u?text|insert|include)|(?:data-)?(?:ng-bind.*|ng-include|translate|i18n.*)"
    r"|(?:\[|:)(?:inner|text).*|data-(?:bind|l10n.*|include.*)|w3-include-html|hx-get"
)
_CONDITION = re.compile(r"(?:v|x|ng)-(?:if|else.*|switch.*)|\*.*|th:(?:if|unless|case|remove)")


def masked(source: str) -> str:
    """Every line keeps its number."""
    return _IN_A_PAGE.sub(_mask, source) if _SIGN.search(source) else source


def _mask(match: re.Match[str]) -> str:
    found = match.groupdict()
    if found.get("open"):
        return _IN_A_TAG.sub(_mask, match["open"]) + match["body"]
    if found.get("remark"):
        return match[0]
    mark = CONTROL if found["comment"] or found["statement"] else VALUE
    return mark + "\n" * match[0].count("\n")


def is_computed(text: str) -> bool:
    return VALUE in text or CONTROL in text


def bind(element: Element, name: str) -> tuple[bool, bool]:
    """Applies a directive. Returns whether it computes the content, and whether it makes the element conditional."""
    if bound := _BOUND.fullmatch(name):
        element.attributes[bound[1]] = None
    element.spread |= bool(_SPREAD.fullmatch(name))
    return bool(_CONTENT.fullmatch(name)), bool(_CONDITION.fullmatch(name))
