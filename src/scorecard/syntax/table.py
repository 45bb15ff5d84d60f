"""What the walker needs to know about a language, and the pieces that tables are made of."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from msgspec import Struct
from tree_sitter import Node

from scorecard.facts import Module
from scorecard.syntax.nodes import child, parts, text

Traits = frozenset[Literal["private", "test", "conditional"]]
"""What holds for a file, scope or function, and so for every row inside it."""
PLAIN: Traits = frozenset()
PRIVATE: Traits = frozenset({"private"})
TEST: Traits = frozenset({"test"})
CONDITIONAL: Traits = frozenset({"conditional"})


class Shape(Struct, frozen=True):
    """The parts of a function."""

    body: Node
    name: Node | None = None
    spelling: str | None = None
    """The name as shown, where that is not just the text of `name`."""
    anonymous: bool = False
    first: Node | None = None
    """The first token, where that lies before the function's own node."""
    whole_file: bool = False
    """The code outside functions: a row at line 1 if it holds a decision, and no part of any name."""


FindShape = Callable[[Node], Shape | None]
FindDecisions = Callable[[Node], Iterable[tuple[Node, str]]]
FindNodes = Callable[[Node], Iterable[Node]]
FindName = Callable[[Node], Node | None]


class Table(Struct, frozen=True, kw_only=True):
    """Each mapping is keyed by the grammar's named node kinds."""

    grammar: str
    functions: Mapping[str, FindShape]
    """None for a declaration without a body."""
    scopes: Mapping[str, FindName]
    """Types, which lend rows their name, and nameless regions, which lend only their traits."""
    decisions: Mapping[str, str | FindDecisions]
    """A label, where every such node is one decision."""
    statements: Mapping[str, FindNodes]
    blocks: frozenset[str]
    """The bodies that hold statements. Any other body is one statement."""
    bindings: Mapping[str, FindName]
    """From the parent of an anonymous function to what the function is assigned to."""
    is_private: Callable[[Node, str], bool]
    """Of a function or scope, given its name."""
    traits: Callable[[Node], Traits] = lambda node: PLAIN
    file_traits: Callable[[Node, str], Traits] = lambda root, path: PLAIN
    modules: Callable[[Node], Iterable[Module]] = lambda root: ()
    wrappers: frozenset[str] = frozenset({"parenthesized_expression"})
    """What may stand between an anonymous function and its binding."""
    decorators: frozenset[str] = frozenset()
    """Siblings before a function that belong to it."""
    separator: str = "."
    anonymous_rows: bool = False
    """An anonymous function is a row even inside another function."""
    utf16_columns: bool = False
    indented_blocks: bool = False
    """Moving a statement sideways changes what the code does."""
    preprocessor: bool = False
    """Has `#if` lines."""
    prepare: Callable[[bytes], bytes] = lambda source: source
    """Rewrites what the grammar cannot read, without moving anything."""


def named(node: Node) -> Shape | None:
    body = node.child_by_field_name("body")
    return Shape(body, node.child_by_field_name("name")) if body else None


def anonymous(node: Node) -> Shape | None:
    body = node.child_by_field_name("body")
    return Shape(body, anonymous=True) if body else None


def field(name: str) -> FindName:
    return lambda node: node.child_by_field_name(name)


def first_child(*kinds: str) -> FindName:
    return lambda node: child(node, *kinds)


def nameless(node: Node) -> None:
    return None


def operators(*spellings: str) -> FindDecisions:
    """A decision where the node's `operator` field is one of these."""

    def find(node: Node) -> Iterable[tuple[Node, str]]:
        operator = node.child_by_field_name("operator")
        return ((operator, operator.type),) if operator and operator.type in spellings else ()

    return find


def tokens(labels: Mapping[str, str]) -> FindDecisions:
    """A decision for each child of one of these kinds."""
    return lambda node: [(part, labels[part.type]) for part in node.children if part.type in labels]


def case_unless(is_catch_all: Callable[[Node], object]) -> FindDecisions:
    return lambda node: () if is_catch_all(node) else ((node, "case"),)


def both(first: FindDecisions, second: FindDecisions) -> FindDecisions:
    return lambda node: [*first(node), *second(node)]


def modifiers(node: Node, kind: str = "modifiers") -> set[str]:
    """The words in a declaration's children of this kind."""
    groups = [part for part in node.children if part.type == kind]
    return {text(word) for group in groups for word in group.children}


def has_modifier(*words: str, kind: str = "modifiers") -> Callable[[Node, str], bool]:
    return lambda node, name: not modifiers(node, kind).isdisjoint(words)


def is_underscored(node: Node, name: str) -> bool:
    own_name = name.rpartition(".")[2]
    return own_name.startswith("_") and not own_name.endswith("__")


def lists_wildcard(patterns: Iterable[Node], wildcard: str = "_") -> bool:
    return any(text(pattern) == wildcard for pattern in patterns)


def itself(node: Node) -> Iterable[Node]:
    return (node,)


def children_except(*kinds: str) -> FindNodes:
    excluded = frozenset(kinds)
    return lambda node: [part for part in parts(node) if part.type not in excluded]


C_FAMILY_DECISIONS: Mapping[str, str | FindDecisions] = {
    "if_statement": "if",
    "conditional_expression": tokens({"?": "conditional"}),
    "ternary_expression": tokens({"?": "conditional"}),
    "for_statement": "for",
    "while_statement": "while",
    "do_statement": "do",
    "catch_clause": "catch",
}
"""The kinds that the grammars of C's descendants name alike."""
