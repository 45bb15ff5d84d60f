"""Loads a language's table and grammar, each on first use."""

from functools import cache
from importlib import import_module
from typing import Any

from tree_sitter import Language

from scorecard.syntax.table import Table

_SHARED_MODULES = {"typescript": "javascript", "tsx": "javascript", "cpp": "c"}


@cache
def table_for(language: str) -> Table:
    module = import_module(f"scorecard.syntax.tables.{_SHARED_MODULES.get(language, language)}")
    table: Table = getattr(module, language.upper())
    return table


@cache
def load_grammar(name: Any) -> Language:
    from tree_sitter_language_pack import get_language

    try:
        return get_language(name)
    except LookupError as error:
        raise ImportError(f"no grammar for {name}") from error


@cache
def kind_ids(grammar: str, kinds: frozenset[str]) -> frozenset[int]:
    """One kind may have several ids, since grammars give rules each other's names."""
    language = load_grammar(grammar)
    ids = range(language.node_kind_count)
    return frozenset(n for n in ids if language.node_kind_for_id(n) in kinds and language.node_kind_is_named(n))
