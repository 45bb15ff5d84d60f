"""Turns the walker's nodes into rows, giving each decision and statement to the innermost one."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from tree_sitter import Node, Point

from scorecard.facts import Function, Position
from scorecard.syntax.extractors import Match
from scorecard.syntax.nodes import last_token, line, preceding, text
from scorecard.syntax.table import PRIVATE, Shape, Table, Traits
from scorecard.syntax.waivers import waived_lines

ANONYMOUS = "<anonymous>"
_NAMES = ("identifier", "name", "constant", "variable")
_MEMBER_FIELDS = ("property", "attribute", "field", "name", "method", "bound_identifier")


@dataclass(slots=True)
class _Row:
    index: int
    node: Node
    shape: Shape
    symbol: str
    traits: Traits
    parent: int | None
    body_start: int
    binding: Node | None
    decisions: list[tuple[int, str]] = field(default_factory=list)
    statements: list[Node] = field(default_factory=list)
    nested: list["_Row"] = field(default_factory=list)


@dataclass(slots=True)
class _Scope:
    end: int
    prefix: str
    traits: Traits
    row: _Row | None


class RowBuilder:
    def __init__(
        self, table: Table, source: bytes, traits: Traits, conditional: Sequence[range], outline: bool
    ) -> None:
        self._table = table
        self._source = source
        self._outline = outline
        self._conditional = conditional
        self._wide_columns = table.utf16_columns and not source.isascii()
        self._rows: list[_Row] = []
        self._scopes = [_Scope(sys.maxsize, "", traits, None)]

    def read(self, nodes: Sequence[Node], extras: frozenset[int]) -> list[Match]:
        """Takes nodes in source order. Returns those whose kind id is among `extras`, each with its row."""
        matches: list[Match] = []
        for node in nodes:
            self._visit(node)
            if node.kind_id in extras:
                row = self._scopes[-1].row
                matches.append((node, row.index if row else None))
        if self._rows and self._rows[0].shape.whole_file and not self._rows[0].decisions:
            # The row exists only if it holds a decision, which is known only now.
            self._rows, self._scopes = [], self._scopes[:1]
            return self.read(nodes[1:], extras)
        return matches

    def start_of(self, node: Node) -> Position:
        return self._position(node.start_point, node.start_byte)

    def _visit(self, node: Node) -> None:
        table, scopes, kind, start = self._table, self._scopes, node.type, node.start_byte
        while start >= scopes[-1].end:
            scopes.pop()
        if kind in table.functions:
            self._enter_function(node, table.functions[kind](node))
        elif kind in table.scopes:
            self._enter_scope(node, table.scopes[kind](node))
        row = scopes[-1].row
        if row and start >= row.body_start:
            self._count(node, kind, row)

    def functions(self, roots: Sequence[Node]) -> tuple[Function, ...]:
        waived = {number for root in roots for number in waived_lines(root, self._source)}
        return tuple(self._finish(row, waived) for row in self._rows)

    def _count(self, node: Node, kind: str, row: _Row) -> None:
        if rule := self._table.decisions.get(kind):
            if isinstance(rule, str):
                row.decisions.append((line(node), rule))
            else:
                for place, label in rule(node):
                    row.decisions.append((line(place), label))
        if not self._outline and (find := self._table.statements.get(kind)):
            row.statements += find(node)

    def _enter_scope(self, node: Node, name_node: Node | None) -> None:
        outer, name = self._scopes[-1], text(name_node)
        prefix = outer.prefix + name + self._table.separator if name else outer.prefix
        self._scopes.append(_Scope(node.end_byte, prefix, outer.traits | self._traits(node, name), outer.row))

    def _enter_function(self, node: Node, shape: Shape | None) -> None:
        outer, table = self._scopes[-1], self._table
        if shape is None or (shape.anonymous and outer.row and not table.anonymous_rows):
            return
        binding = self._binding(node) if shape.anonymous else None
        name = _name(shape, binding)
        traits = outer.traits | self._traits(node, name)
        parent = outer.row.index if outer.row else None
        row = _Row(len(self._rows), node, shape, outer.prefix + name, traits, parent, shape.body.start_byte, binding)
        self._rows.append(row)
        if outer.row:
            outer.row.nested.append(row)
        if shape.whole_file:
            self._scopes.append(_Scope(node.end_byte, "", traits, row))
        else:
            self._scopes.append(_Scope(node.end_byte, row.symbol + table.separator, traits | PRIVATE, row))

    def _traits(self, node: Node, name: str) -> Traits:
        traits = self._table.traits(node)
        return traits | PRIVATE if not self._outline and self._table.is_private(node, name) else traits

    def _binding(self, node: Node) -> Node | None:
        """What an anonymous function is assigned to."""
        parent = node.parent
        while parent and parent.type in self._table.wrappers:
            parent = parent.parent
        find = self._table.bindings.get(parent.type) if parent else None
        target = find(parent) if parent and find else None
        return target if target and target.end_byte <= node.start_byte else None

    def _finish(self, row: _Row, waived: set[int]) -> Function:
        body, first, last = row.shape.body, self._first_token(row), last_token(row.node)
        start_line = 1 if row.shape.whole_file else line(row.shape.name or first)
        heading = range(min(line(row.binding or first), start_line), start_line + 1)
        statements = () if self._outline else self._statements(row)
        return Function(
            symbol=row.symbol,
            start_line=start_line,
            end_line=last.end_point[0] + (last.end_point[1] > 0),
            decisions=tuple(sorted(row.decisions)),
            start=self.start_of(first),
            body_start=self.start_of(body),
            end=self._position(last.end_point, last.end_byte),
            parent=row.parent,
            statements=statements,
            digest="" if self._outline else self._digest(row, first.start_byte, last.end_byte, statements),
            public="private" not in row.traits,
            test="test" in row.traits,
            ignored=not waived.isdisjoint(heading),
            conditional="conditional" in row.traits or any(body.start_byte in span for span in self._conditional),
        )

    def _digest(self, row: _Row, start: int, end: int, statements: Sequence[Position]) -> str:
        """Of the row's own words: an edit to a nested row changes that row alone. Baselines store these."""
        from hashlib import blake2b

        cuts = [start, *(at for inner in row.nested for at in (inner.body_start, inner.node.end_byte)), end]
        words = b" ".join(self._source[low:high] for low, high in zip(cuts[::2], cuts[1::2], strict=True)).split()
        if self._table.indented_blocks:
            depths = sorted({column for _, column in statements})
            words += [b"%d" % depths.index(column) for _, column in statements]
        return blake2b(b" ".join(words), digest_size=8).hexdigest()

    def _first_token(self, row: _Row) -> Node:
        first = row.shape.first or row.node
        if self._table.decorators and not row.shape.anonymous:
            return [first, *preceding(first, self._table.decorators)][-1]
        return first

    def _statements(self, row: _Row) -> tuple[Position, ...]:
        body = row.shape.body
        nodes = row.statements if body.type in self._table.blocks else [body, *row.statements]
        return tuple(sorted(set(map(self.start_of, nodes))))

    def _position(self, point: Point, offset: int) -> Position:
        row, column = point
        if self._wide_columns:
            column = len(self._source[offset - column : offset].decode(errors="replace").encode("utf-16-le")) // 2
        return row + 1, column


def _name(shape: Shape, binding: Node | None) -> str:
    name = shape.spelling or text(shape.name) or _last_name(binding)
    return " ".join(name.split()) or ANONYMOUS


def _last_name(target: Node | None) -> str:
    """`c` for `a.b.c` or `"c"`; nothing for a target that is no name, such as `a[0]`."""
    if target is None:
        return ""
    member = next(filter(None, map(target.child_by_field_name, _MEMBER_FIELDS)), target)
    if "string" in member.type or "symbol" in member.type:
        return text(member).strip("\"'`:")
    return text(member) if member.type.endswith(_NAMES) else ""
