"""Rust. A macro's arguments are bare tokens to the grammar, so nothing in them counts."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from scorecard.facts import Module
from scorecard.syntax.nodes import child, parts, preceding, text
from scorecard.syntax.table import (
    CONDITIONAL,
    PLAIN,
    TEST,
    Table,
    Traits,
    anonymous,
    children_except,
    field,
    named,
    nameless,
    operators,
    tokens,
)

_ATTRIBUTES = frozenset({"attribute_item"})
_ITEMS = (
    "function_item", "struct_item", "enum_item", "union_item", "type_item", "impl_item", "trait_item", "mod_item",
    "const_item", "static_item", "foreign_mod_item", "use_declaration", "extern_crate_declaration", "macro_definition",
    "attribute_item", "inner_attribute_item", "empty_statement", "label",
)  # fmt: skip
_PATH_ATTRIBUTE = re.compile(r'#\[path\s*=\s*"(.+)"')
_TEST_ATTRIBUTE = re.compile(r"(?:\w+::)*(?:test|bench|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)\b(?!:)")


def _implemented_type(impl: Node) -> Node | None:
    """`Stack` for `impl<T> Trait for &a::Stack<T>`."""
    node = impl.child_by_field_name("type")
    while node and (inner := next(filter(None, map(node.child_by_field_name, ("type", "name", "trait"))), None)):
        node = inner
    return node


def _arm(pattern: Node) -> Iterator[tuple[Node, str]]:
    choice = pattern.child(0)
    if choice.type != "_" and not (choice.type == "or_pattern" and child(choice, "_")):
        yield pattern, "arm"
    if guard := child(pattern, "if"):
        yield guard, "guard"


def _let_else(declaration: Node) -> Iterable[tuple[Node, str]]:
    return ((declaration, "let else"),) if declaration.child_by_field_name("alternative") else ()


def _arm_value(arm: Node) -> Iterable[Node]:
    value = arm.child_by_field_name("value")
    return (value,) if value and value.type != "block" else ()


def _needs_test(predicate: Node) -> bool:
    """Whether `(test)` or `(all(test, ...))`: a build without tests cannot satisfy it."""
    terms = parts(predicate)
    names = [text(term) if term.type == "identifier" else "" for term in terms]
    return "test" in names or any(
        _needs_test(term) for name, term in zip(names, terms[1:], strict=False) if name == "all"
    )


def _attribute_traits(items: Iterable[Node]) -> Traits:
    traits = PLAIN
    for attribute in filter(None, (child(item, "attribute") for item in items)):
        predicate = attribute.child_by_field_name("arguments")
        if predicate and text(attribute.child(0)) == "cfg":
            traits |= TEST if _needs_test(predicate) else CONDITIONAL
        elif _TEST_ATTRIBUTE.match(text(attribute)):
            traits |= TEST
    return traits


def _inner_traits(container: Node | None) -> Traits:
    items = container.named_children if container else ()
    return _attribute_traits(item for item in items if item.type == "inner_attribute_item")


def _item_traits(item: Node) -> Traits:
    traits = _attribute_traits(preceding(item, _ATTRIBUTES))
    return traits | _inner_traits(item.child_by_field_name("body")) if item.type == "mod_item" else traits


def _modules(root: Node) -> Iterator[Module]:
    containers = [(root, "", _inner_traits(root))]
    for container, folder, outer in containers:
        for item in (part for part in container.named_children if part.type == "mod_item"):
            path = folder + text(item.child_by_field_name("name")).removeprefix("r#")
            traits = outer | _item_traits(item)
            if body := item.child_by_field_name("body"):
                containers.append((body, f"{path}/", traits))
            else:
                yield Module(_explicit_path(item) or path, "test" in traits, "conditional" in traits)


def _explicit_path(item: Node) -> str | None:
    matches = (_PATH_ATTRIBUTE.match(text(attribute)) for attribute in preceding(item, _ATTRIBUTES))
    return next((match[1] for match in matches if match), None)


def _is_public(function: Node) -> bool:
    """A trait's methods are as public as the trait."""
    if text(child(function, "visibility_modifier")) == "pub":
        return True
    owner = function.parent.parent if function.parent else None
    return bool(owner and (owner.type == "trait_item" or owner.child_by_field_name("trait")))


def _is_private(node: Node, name: str) -> bool:
    return node.type == "closure_expression" or (node.type == "function_item" and not _is_public(node))


RUST = Table(
    grammar="rust",
    functions={"function_item": named, "closure_expression": anonymous},
    scopes={
        "impl_item": _implemented_type,
        "trait_item": field("name"),
        **dict.fromkeys(("mod_item", "const_item", "static_item"), nameless),
    },
    decisions={
        "if_expression": "if",
        "let_declaration": _let_else,
        "for_expression": "for",
        "while_expression": "while",
        "loop_expression": "loop",
        "match_pattern": _arm,
        "binary_expression": operators("&&", "||"),
        "let_chain": tokens({"&&": "&&"}),
        "try_expression": tokens({"?": "?"}),
    },
    statements={"block": children_except(*_ITEMS), "match_arm": _arm_value},
    blocks=frozenset({"block"}),
    bindings={"const_item": field("name"), "static_item": field("name"), "field_initializer": field("field")},
    is_private=_is_private,
    traits=_item_traits,
    file_traits=lambda root, path: _inner_traits(root),
    modules=_modules,
    wrappers=frozenset({"parenthesized_expression", "reference_expression"}),
    decorators=_ATTRIBUTES,
    separator="::",
)
