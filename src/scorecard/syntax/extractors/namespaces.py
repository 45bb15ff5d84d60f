"""The names that a file declares for imports to start from."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from scorecard.syntax.extractors import Extractor, Match, Parsed
from scorecard.syntax.nodes import child, text

_RUST_MODULE = re.compile(r"\bmod\s+(?:r#)?(\w+)|\bas\s+(\w+)\s*[;,}]")
_KINDS = {
    "typescript": ("module",),
    "tsx": ("module",),
    "rust": ("mod_item", "use_as_clause", "extern_crate_declaration", "macro_invocation", "macro_definition"),
    "java": ("package_declaration",),
    "kotlin": ("package_header",),
    "scala": ("package_clause",),
    "csharp": ("namespace_declaration", "file_scoped_namespace_declaration"),
    "php": ("namespace_definition",),
}


def _names(node: Node) -> list[str]:
    if node.type.startswith("macro_"):  # The grammar sees only tokens in a macro.
        return [module or alias for module, alias in _RUST_MODULE.findall(text(node))]
    field = "alias" if node.type in ("use_as_clause", "extern_crate_declaration") else "name"
    unlabelled = child(node, "scoped_identifier", "identifier") if node.type.startswith("package_") else None
    return [text(node.child_by_field_name(field) or unlabelled).strip("\"'").removeprefix("r#")]


def _namespaces(matches: Sequence[Match], file: Parsed) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for node, _ in matches for name in _names(node) if name))


EXTRACTOR = Extractor(_KINDS, _namespaces)
