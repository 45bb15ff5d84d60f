"""One file's bytes to its facts, in this process."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from tree_sitter import Node, Parser, Range

from scorecard.facts import FileFacts
from scorecard.languages import language_of, language_of_script
from scorecard.syntax.bindings import load_grammar
from scorecard.syntax.dialects import code_in, refine
from scorecard.syntax.extractors import Match, Parsed, extractor
from scorecard.syntax.grammar import kind_ids, table_for
from scorecard.syntax.limits import MAX_BYTES, skipped
from scorecard.syntax.machine_made import is_machine_made
from scorecard.syntax.preprocessor import resolve
from scorecard.syntax.rows import RowBuilder
from scorecard.syntax.table import PLAIN, Table
from scorecard.syntax.walker import walk
from scorecard.text import digest, normalised


def parse_source(path: str, data: bytes, want: Collection[str] = (), *, outline: bool = False) -> FileFacts:
    """`want` names the extractors to run. An `outline` is quicker: its rows lack `statements`, `digest` and `public`.

    A grammar that crashes or hangs takes the caller with it; `parse_blobs` guards against that.
    """
    source = normalised(data).encode()
    language = language_of(path) or language_of_script(source)
    if language is None:
        return skipped(path, "not in a language that sc reads")
    if is_machine_made(path, language, source):
        return FileFacts(path=path, language=language, machine_made=True)
    if len(data) > MAX_BYTES:
        return skipped(path, "larger than 2 MiB")
    return _parse(path, refine(path, language, source), source, want, outline)


def _parse(path: str, language: str, source: bytes, want: Collection[str], outline: bool) -> FileFacts:
    dialect, spans = code_in(language, source)
    table = table_for(dialect)
    roots, conditional = _trees(table, source, spans)
    extras = {name: _extractor_kinds(name, dialect) for name in want if dialect in extractor(name).kinds}
    extra_kinds = frozenset[int]().union(*extras.values())
    nodes = walk(roots, _row_kinds(dialect, outline) | extra_kinds)
    traits = PLAIN.union(*(table.file_traits(root, path) for root in roots))
    rows = RowBuilder(table, source, traits, conditional, outline)
    matches = rows.read(nodes, extra_kinds)
    file = Parsed(path=path, language=dialect, source=source, functions=rows.functions(roots), start_of=rows.start_of)
    return FileFacts(
        path=path,
        language=language,
        loc=sum(_filled_lines(source[span.start_byte : span.end_byte]) for span in spans),
        digest=digest(source),
        functions=file.functions,
        approximate=any(root.has_error for root in roots),
        test="test" in traits,
        modules=tuple(module for root in roots for module in table.modules(root)),
        **{name: _extract(name, kinds, matches, file) for name, kinds in extras.items()},
    )


def _trees(table: Table, source: bytes, spans: Sequence[Range]) -> tuple[list[Node], list[range]]:
    """The root of each span, and the bytes that lie under an `#if`."""
    code, conditional = resolve(source) if table.preprocessor else (source, [])
    code, grammar = table.prepare(code), load_grammar(table.grammar)
    return [Parser(grammar, included_ranges=[span]).parse(code).root_node for span in spans], conditional


def _filled_lines(source: bytes) -> int:
    return sum(map(bool, map(bytes.strip, source.split(b"\n"))))


def _extract(name: str, kinds: frozenset[int], matches: Sequence[Match], file: Parsed) -> Any:
    return extractor(name).extract([match for match in matches if match[0].kind_id in kinds], file)


@cache
def _row_kinds(language: str, outline: bool) -> frozenset[int]:
    table = table_for(language)
    kinds = frozenset({*table.functions, *table.scopes, *table.decisions})
    return kind_ids(table.grammar, kinds if outline else kinds.union(table.statements))


@cache
def _extractor_kinds(name: str, language: str) -> frozenset[int]:
    return kind_ids(table_for(language).grammar, frozenset(extractor(name).kinds[language]))
