"""Breaches of HTML's syntax. The parser repairs bad nesting in silence, so that is judged from its tokens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turbohtml import ParseError, Token, TokenType, tokenize

from scorecard.markup import Fault
from scorecard.syntax.extractors.markup_templates import is_computed


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


VOID = _names("area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr")
_OPTIONAL_START = _names("html head body tbody colgroup")
_OPTIONAL_END = _OPTIONAL_START | _names("li dt dd p rb rt rtc rp optgroup option caption thead tfoot tr td th")
_ENDS_A_PARAGRAPH = _names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section summary table ul"
)
_SCOPES = _names("applet button caption foreignobject marquee object table td template th")
_NEVER_NESTED = _names("a button form")
# Browsers show these as they were meant, and minifiers and XML tools write them. The doctype has its own rule.
_HARMLESS = re.compile("control-char|noncharacter|question-mark|processing-instr|in-unquoted|missing-semicolon|doctype")


def faults_in(text: str, errors: Sequence[ParseError]) -> tuple[Fault, ...]:
    tokens = list(tokenize(text, capture_attributes=False))
    parse = {fault.line: fault for fault in reversed(list(_parse_faults(text, errors)))}
    # After the end of the file inside a tag or comment, every open element would be reported too.
    nesting = [] if any(error.code.startswith("eof-") for error in errors) else _Nesting().check(tokens, text)
    return tuple(dict.fromkeys((*_doctype(tokens), *parse.values(), *nesting)))


def _parse_faults(text: str, errors: Sequence[ParseError]) -> Iterator[Fault]:
    computed = {number for number, line in enumerate(text.split("\n"), 1) if is_computed(line)} if errors else ()
    for error in errors:
        if not _HARMLESS.search(error.code) and error.line not in computed:
            words = error.code.replace("eof", "end of file").replace("solidus", "slash").replace("-", " ")
            yield Fault("parse", error.line, error.line, f"Not valid HTML: {words}")


def _doctype(tokens: Sequence[Token]) -> Iterator[Fault]:
    content = (TokenType.DOCTYPE, TokenType.START_TAG)
    first = next((token for token in tokens if token.type in content), None)
    if first is None or first.type != TokenType.DOCTYPE:
        yield Fault("doctype", 1, 1, "The page does not start with a doctype, so browsers use quirks mode")
    elif first.name != "html" or first.force_quirks or _is_quirky(first):
        yield Fault("doctype", first.line, first.line, "This doctype makes browsers use quirks mode")


def _is_quirky(doctype: Token) -> bool:
    name = (doctype.public_id or "").lower()
    loose = "html 4.0 transitional" in name or ("html 4.01 transitional" in name and not doctype.system_id)
    return loose or "html 3" in name or "html 2" in name


@dataclass
class _Open:
    tag: str
    line: int
    ended_by: Token | None = None


class _Nesting:
    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._cut_short: list[_Open] = []
        """Elements that an outer end tag closed. If their own comes later, they were misnested."""
        self._faults: list[Fault] = []

    def check(self, tokens: Sequence[Token], text: str) -> list[Fault]:
        for token in tokens:
            if token.type == TokenType.START_TAG:
                self._start(token.tag or "", token)
            elif token.type == TokenType.END_TAG:
                self._end(token.tag or "", token)
        for element in (*self._cut_short, *self._open):
            if element.tag not in _OPTIONAL_END:
                end = element.ended_by.line if element.ended_by else text.count("\n") + 1
                self._faults.append(Fault("unclosed", element.line, end, f"<{element.tag}> is never closed"))
        return self._faults

    def _start(self, tag: str, token: Token) -> None:
        if tag in _OPTIONAL_END:
            self._end_sibling(tag)
        if tag in _ENDS_A_PARAGRAPH:
            self._note_end("p", token)
        if tag in _NEVER_NESTED:
            self._note_end(tag, token)
        if tag == "image" and _last(self._open, "svg") is None:
            self._faults.append(Fault("parse", token.line, token.line, "HTML has no <image>; it is <img>"))
        elif not token.self_closing and tag not in VOID:  # The parser reports a slash that is out of place.
            self._open.append(_Open(tag, token.line))

    def _end_sibling(self, tag: str) -> None:
        for index in reversed(range(len(self._open))):
            if self._open[index].tag == tag:
                del self._open[index:]
            elif self._open[index].tag in _OPTIONAL_END:
                continue
            return

    def _note_end(self, tag: str, token: Token) -> None:
        """`token` ends the open `tag`, which is a fault only if that has an end tag of its own further on."""
        for element in reversed(self._open):
            if element.tag == tag:
                element.ended_by = element.ended_by or token
            if element.tag == tag or element.tag in _SCOPES:
                return

    def _end(self, tag: str, token: Token) -> None:
        index = _last(self._open, tag)
        if index is None:
            self._stray(tag, token.line)
            return
        element, *inside = self._open[index:]
        del self._open[index:]
        if inner := element.ended_by:
            self._faults.append(Fault("misnested", inner.line, token.line, f"<{inner.tag}> cannot be inside <{tag}>"))
        for element in inside:
            if element.tag not in _OPTIONAL_END:
                element.ended_by = token
                self._cut_short.append(element)

    def _stray(self, tag: str, line: int) -> None:
        index = _last(self._cut_short, tag)
        if index is not None and (outer := self._cut_short.pop(index).ended_by):
            self._faults.append(Fault("misnested", outer.line, line, f"</{outer.tag}> comes before </{tag}>"))
        elif tag in VOID:
            self._faults.append(Fault("parse", line, line, f"<{tag}> takes no end tag"))
        elif tag not in _OPTIONAL_START:
            self._faults.append(Fault("misnested", line, line, f"</{tag}> has no open <{tag}> to close"))


def _last(elements: Sequence[_Open], tag: str) -> int | None:
    return next((index for index in reversed(range(len(elements))) if elements[index].tag == tag), None)
