"""Tests and the functions beside them, each with its checks and with what skips it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from tree_sitter import Node

from scorecard.facts import Comment, Function, Position, Routine
from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.extractors.comments import COMMENT_KINDS
from scorecard.syntax.extractors.routines_frameworks import CHECK, FRAMEWORKS, MAY_FAIL, SKIP, VACUOUS
from scorecard.syntax.rows import ANONYMOUS

_ROOTS = ("module", "program", "source_file", "compilation_unit", "translation_unit")
_STRINGS = (
    "string", "string_literal", "raw_string", "raw_string_literal", "interpreted_string_literal", "template_string",
    "verbatim_string_literal", "interpolated_string", "interpolated_string_expression", "encapsed_string", "heredoc",
    "nowdoc", "heredoc_body", "regex", "jsx_text", "char_literal", "character_literal", "rune_literal",
)  # fmt: skip
_SET_UP = re.compile(r"(?i:set_?up|before|TestMain$)")
_WORD = re.compile(r"[\w\x80-\xff]+")
_TITLE = re.compile(r'"\s*"')
_DOC_TAG = re.compile(r"\*\s*@test\b")
_ARROW = re.compile(r"\s*->")
_OWN_CALL = re.compile(r"(?:(?<![\w.>:])|\b(?:self|this)(?:\.|->))(\w+)\(")
_MOST_CHECK_LENGTH = 2000
_MOST_VACUOUS_LENGTH = 200


@dataclass
class _Span:
    start: int
    end: int
    name: str
    naming: range
    """Where it is named. Nothing there is a check, though it be called `assert_valid`."""
    is_test: bool
    inline: bool = False
    checks: list[Comment] = field(default_factory=list)
    skips: list[Comment] = field(default_factory=list)
    focus: list[Comment] = field(default_factory=list)
    may_fail: bool = False


class _Reader:
    """Texts here have a character for each byte, so that their offsets are the tree's."""

    def __init__(self, nodes: Sequence[Node], file: Parsed) -> None:
        self._file, self._frameworks = file, FRAMEWORKS[file.language]
        self._root = nodes[0]
        while self._root.parent:
            self._root = self._root.parent
        self._source = file.source.decode("latin-1")
        self._text = _blanked(self._source, [node for node in nodes if node.type in COMMENT_KINDS], " ")
        self._code = _blanked(self._text, [node for node in nodes if node.type in _STRINGS], '"')
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._source.split("\n"))]
        self._runs = bool(re.search(self._frameworks.files, file.path.rpartition("/")[2]))
        self._spans = _without_inner_helpers([*self._blocks(), *self._functions()])
        self._starts = [span.start for span in self._spans]

    def routines(self) -> tuple[Routine, ...]:
        self._find_checks()
        in_code = self._found(f"{MAY_FAIL}|{self._frameworks.may_fail}", self._code)
        for _, span in (*in_code, *self._found(self._frameworks.may_fail_comment, self._source)):
            span.may_fail = True
        for match in re.finditer(self._frameworks.expectation, self._code):
            for span in self._governed_by(match.start()):
                span.may_fail = True
        self._follow_calls_to_tests()
        for span in self._spans:
            if outer := self._span_at(span.start - 1):
                outer.may_fail |= span.is_test and outer.end >= span.end
        self._find_marks()
        return tuple(map(self._routine, self._spans))

    def _find_marks(self) -> None:
        for match in re.finditer(f"{SKIP}|{self._frameworks.skip}", self._code):
            for span in self._governed_by(match.end() - 1):
                span.skips.append(self._whole_line(match.end() - 1))
        for match in re.finditer(self._frameworks.skip_comment, self._source):
            for span in self._tests_in(0, len(self._source)):
                span.skips.append(Comment(self._line(match.start()), match[0]))
        for match in re.finditer(self._frameworks.focus, self._code):
            for span in self._governed_by(match.end() - 1):
                span.focus.append(self._whole_line(match.end() - 1))

    def _follow_calls_to_tests(self) -> None:
        """A test may leave its checks to another, such as a parameterised one."""
        names = {self._code[it.naming.start : it.naming.stop] for it in self._spans if it.is_test and it.checks}
        for span in (it for it in self._spans if it.is_test and not it.checks):
            span.may_fail |= not names.isdisjoint(_OWN_CALL.findall(self._code, span.naming.stop, span.end))

    def _functions(self) -> Iterator[_Span]:
        registered = {match["name"] for match in re.finditer(self._frameworks.registration, self._code)}
        for row in self._file.functions:
            if row.symbol.endswith((ANONYMOUS, "<top-level>")):
                continue
            start, body = self._offset(row.start), self._offset(row.body_start)
            heading = self._code[start:body]
            is_test = self._runs and row.parent is None and (row.symbol in registered or self._is_test(heading, row))
            name, naming = row.symbol, self._naming(row, body)
            if heading.startswith("@test "):  # bats
                name, naming = _readable(heading.removeprefix("@test")).strip("\"'"), range(start, body)
            yield _Span(start, self._offset(row.end), name, naming, is_test, row.test)

    def _naming(self, row: Function, body: int) -> range:
        name = re.split(r"\.|::", row.symbol)[-1]
        start = self._offset((row.start_line, 0))
        at = max(start, self._code.find(name, start, body))
        return range(at, at + len(name))

    def _is_test(self, heading: str, row: Function) -> bool:
        start = self._offset(row.start)
        comments = self._source[len(self._text[:start].rstrip()) : start] if self._file.language == "php" else ""
        return bool(re.search(self._frameworks.heading, heading) or _DOC_TAG.search(comments))

    def _blocks(self) -> Iterator[_Span]:
        for match in re.finditer(self._frameworks.block, self._code) if self._runs else ():
            start, opened = match.end() - len(match[0].lstrip()), match.end("open")
            token = self._root.descendant_for_byte_range(opened - 1, opened)
            end = self._end_of_chain(token.parent) if token and token.parent else opened
            is_argument = match["open"] == "("
            name = self._title(opened, self._end_of_title(opened)) if is_argument else self._title(start, opened)
            yield _Span(start, end, name, range(start, opened), is_test=True)

    def _end_of_chain(self, node: Node) -> int:
        """Pest goes on after a test's code, as in `it(...)->throws(...)`."""
        while node.parent and _ARROW.match(self._code, node.end_byte):
            node = node.parent
        return node.end_byte

    def _end_of_title(self, start: int) -> int:
        return self._code.find(",", start) + 1 or start

    def _title(self, start: int, end: int) -> str:
        strings = [self._text[at.start() + 1 : at.end() - 1] for at in _TITLE.finditer(self._code, start, end)]
        arguments = _WORD.findall(self._text[start:end].split("(")[-1])
        return _readable(" ".join(strings) or ".".join(arguments)) or ANONYMOUS

    def _find_checks(self) -> None:
        done, vacuous = 0, f"{VACUOUS}|{self._frameworks.vacuous}"
        for at, span in self._found(f"{CHECK}|{self._frameworks.check}", self._code):
            if at >= done:
                done = self._end_of_statement(at)
                start = max(self._code.rfind(stop, 0, at) for stop in "\n;{") + 1
                statement = _readable(self._text[start:done])
                if len(statement) > _MOST_VACUOUS_LENGTH or not re.match(vacuous, statement):
                    span.checks.append(Comment(self._line(at), statement))

    def _end_of_statement(self, start: int) -> int:
        depth = 0
        for mark in re.finditer(r"[(\[{)\]};]|\n(?!\s*\.)", self._code[start : start + _MOST_CHECK_LENGTH]):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth < 0 or (depth == 0 and mark[0] in ";\n"):
                return start + mark.start()
        return start + _MOST_CHECK_LENGTH

    def _found(self, pattern: str, text: str) -> Iterator[tuple[int, _Span]]:
        for match in re.finditer(pattern, text):
            at = match.end() - len(match[0].lstrip())
            if (span := self._span_at(at)) and at not in span.naming:
                yield at, span

    def _span_at(self, at: int) -> _Span | None:
        """The innermost."""
        candidates = (self._spans[index] for index in reversed(range(bisect_right(self._starts, at))))
        return next((span for span in candidates if at < span.end), None)

    def _governed_by(self, at: int) -> list[_Span]:
        """The test that holds a mark; else those of the nearest class, group or file around it."""
        span = self._span_at(at)
        if span and not self._tests_in(span.start, span.end) and not _SET_UP.search(span.name):
            return []
        if span and span.is_test:
            return [span]
        node = self._root.descendant_for_byte_range(at, at + 1)
        while node and not self._tests_in(node.start_byte, node.end_byte):
            node = node.parent
        return self._tests_in(node.start_byte, node.end_byte) if node else []

    def _tests_in(self, start: int, end: int) -> list[_Span]:
        inside = self._spans[bisect_right(self._starts, start - 1) : bisect_right(self._starts, end - 1)]
        return [span for span in inside if span.is_test]

    def _routine(self, span: _Span) -> Routine:
        text = self._text[span.start : span.end].encode("latin-1").decode(errors="replace")
        without_name = text.replace(span.name if span.name in text else re.split(r"\.|::", span.name)[-1], " ", 1)
        return Routine(
            name=span.name,
            line=self._line(span.naming.start),
            is_test=span.is_test,
            inline=span.inline,
            words=tuple(re.findall(r"\w+", without_name)),
            checks=tuple(span.checks),
            may_fail=span.may_fail,
            skips=tuple(span.skips),
            focus=tuple(span.focus),
        )

    def _whole_line(self, at: int) -> Comment:
        line = self._line(at)
        return Comment(line, _readable(self._text[self._line_starts[line - 1] : self._line_starts[line]]))

    def _line(self, at: int) -> int:
        return bisect_right(self._line_starts, at)

    def _offset(self, position: Position) -> int:
        return self._line_starts[position[0] - 1] + position[1]


def _blanked(text: str, nodes: Sequence[Node], edge: str) -> str:
    """With spaces for the nodes' text, and `edge` at both ends of each."""
    pieces, done = [], 0
    for node in nodes:
        if node.start_byte >= done and (inner := node.end_byte - node.start_byte - 2) >= 0:
            newline = "\n" if text[node.end_byte - 1] == "\n" and edge == " " else edge
            pieces += [text[done : node.start_byte], edge, " " * inner, newline]
            done = node.end_byte
    return "".join([*pieces, text[done:]])


def _readable(text: str) -> str:
    return " ".join(text.encode("latin-1", errors="replace").decode(errors="replace").split())


def _without_inner_helpers(spans: Sequence[_Span]) -> list[_Span]:
    """A function inside a test is part of the test. So is the one that a grammar takes `TEST(a, b) {}` for."""
    kept: list[_Span] = []
    test_end = 0
    for span in sorted(spans, key=lambda span: (span.start, not span.is_test)):
        if span.is_test or span.start >= test_end:
            kept.append(span)
            test_end = max(test_end, span.end) if span.is_test else test_end
    return kept


def _routines(matches: Sequence[Match], file: Parsed) -> tuple[Routine, ...]:
    return _Reader([node for node, _ in matches], file).routines() if matches else ()


EXTRACTOR = Extractor(dict.fromkeys(FRAMEWORKS, (*_ROOTS, *_STRINGS, *COMMENT_KINDS)), _routines)
