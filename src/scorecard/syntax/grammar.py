"""A language's table, loaded on first use, and the ids of its node kinds."""

from functools import cache
from importlib import import_module

from scorecard.syntax.bindings import load_grammar
from scorecard.syntax.table import Table

_SHARED_MODULES = {"typescript": "javascript", "tsx": "javascript", "cpp": "c"}


@cache
def table_for(language: str) -> Table:
    module = import_module(f"scorecard.syntax.tables.{_SHARED_MODULES.get(language, language)}")
    table: Table = getattr(module, language.upper())
    return table


@cache
def kind_ids(grammar: str, kinds: frozenset[str]) -> frozenset[int]:
    """One kind may have several ids, since grammars give rules each other's names."""
    language = load_grammar(grammar)
    ids = range(language.node_kind_count)
    return frozenset(n for n in ids if language.node_kind_for_id(n) in kinds and language.node_kind_is_named(n))
