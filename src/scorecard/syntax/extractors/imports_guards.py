"""Whether the code around an import shows that it may fail, or that only a type checker reads it."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from scorecard.facts import Import
from scorecard.syntax.nodes import child, preceding, text

_Guard = Callable[[Node, Node], bool]
"""Gets a node around the import, and the child of it that holds the import."""

_TYPING = re.compile(r"(?:^|\bor\s+|\band\s+)(?:\w+\.)?(?:TYPE_CHECKING|MYPY|False)\b")
_ENVIRONMENT = re.compile(
    r"(?i:platform|version|environ|\benv\b|\bwin|darwin|linux|macos|pypy|jruby|jython|available|installed|enabled)"
    r"|\b_?(?:has|have|is|use)_|\b_?[A-Z][A-Z\d_]+\b|os\.name|find_spec|sys\.modules|typeof |defined\?|_exists\("
)
_PYTHON_FAILURE = re.compile(r"\b(?:ImportError|ModuleNotFoundError|Exception|BaseException)\b")
_RUBY_FAILURE = re.compile(r"\b(?:LoadError|ScriptError|Exception)\b")
_MAX_DEPTH = 64


def _tests_environment(node: Node, inner: Node) -> bool:
    condition = node.child_by_field_name("condition") or node.child_by_field_name("value")
    return condition != inner and bool(_ENVIRONMENT.search(text(condition)))


def _python_try(node: Node, _: Node) -> bool:
    """The handlers count too: they hold the fallback."""
    caught = (text(part.child_by_field_name("value")) for part in node.children if part.type == "except_clause")
    return any(not names or _PYTHON_FAILURE.search(names) for names in caught)


def _python_with(node: Node, _: Node) -> bool:
    return bool(_PYTHON_FAILURE.search(text(child(node, "with_clause"))))


def _python_backend(node: Node, _: Node) -> bool:
    """`case "redis":` loads one of several backends, of which a user installs the one they choose."""
    return text(child(node, "case_pattern")).startswith(("'", '"'))


def _javascript_catch(node: Node, _: Node) -> bool:
    return text(node.child_by_field_name("property")) == "catch"


def _ruby_rescue(node: Node, _: Node) -> bool:
    rescues = (part for part in node.children if part.type == "rescue")
    return any(_RUBY_FAILURE.search(text(part.child_by_field_name("exceptions"))) for part in rescues)


def _rust_cfg(node: Node, _: Node) -> bool:
    attributes = map(text, preceding(node, ("attribute_item",)))
    return any(each.startswith("#[cfg(") and each != "#[cfg(test)]" for each in attributes)


_JAVASCRIPT: dict[str, _Guard] = {
    "try_statement": lambda node, _: child(node, "catch_clause") is not None,
    "member_expression": _javascript_catch,
    "if_statement": _tests_environment,
    "ternary_expression": _tests_environment,
}
_RUBY_BRANCHES = ("if", "unless", "elsif", "if_modifier", "unless_modifier", "case", "conditional")
_RUST_ITEMS = ("use_declaration", "extern_crate_declaration", "mod_item", "function_item", "impl_item")
_GUARDS: dict[str, dict[str, _Guard]] = {
    "python": {
        "try_statement": _python_try,
        "with_statement": _python_with,
        "if_statement": _tests_environment,
        "elif_clause": _tests_environment,
        "case_clause": _python_backend,
    },
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "tsx": _JAVASCRIPT,
    "ruby": dict.fromkeys(("begin", "body_statement"), _ruby_rescue)
    | dict.fromkeys(_RUBY_BRANCHES, _tests_environment),
    "php": {"if_statement": _tests_environment},
    "rust": dict.fromkeys(_RUST_ITEMS, _rust_cfg),
}


def guarded(imports: Sequence[Import], node: Node, language: str) -> Sequence[Import]:
    """These imports, all read from one node, marked by what surrounds it."""
    guards = _GUARDS.get(language)
    if guards is None or node.type.startswith("scoped_"):  # Rust has too many paths to climb from each.
        return imports
    for outer, inner in _surroundings(node):
        if _is_for_types(outer, inner):
            return [replace(each, typing_only=True) for each in imports]
        if outer.type in guards and guards[outer.type](outer, inner):
            return [replace(each, optional=True) for each in imports]
    return imports


def _surroundings(node: Node) -> Iterator[tuple[Node, Node]]:
    """From the node itself outwards. Finding a parent costs as much as the depth, hence the limit."""
    inner, outer = node, node
    for _ in range(_MAX_DEPTH):
        yield outer, inner
        if (parent := outer.parent) is None:
            return
        inner, outer = outer, parent


def _is_for_types(outer: Node, inner: Node) -> bool:
    if outer.type == "if_statement" and inner == outer.child_by_field_name("consequence"):
        return bool(_TYPING.search(text(outer.child_by_field_name("condition"))))
    return outer.type in ("type_annotation", "type_alias_declaration", "type_arguments", "type_query")
