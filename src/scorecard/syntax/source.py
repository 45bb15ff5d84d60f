"""One file's bytes to its facts, in this process."""

from functools import cache

from tree_sitter import Parser

from scorecard.facts import FileFacts
from scorecard.languages import language_of
from scorecard.syntax.grammar import kind_ids, load_grammar, table_for
from scorecard.syntax.machine_made import is_machine_made
from scorecard.syntax.rows import RowBuilder
from scorecard.syntax.walker import walk
from scorecard.text import decode

MAX_BYTES = 2 * 1024 * 1024


def parse_source(path: str, data: bytes) -> FileFacts:
    """A grammar that crashes or hangs takes the caller with it; `parse_blobs` guards against that."""
    language = language_of(path)
    if language is None:
        return skipped(path, "not in a language that sc reads")
    source = decode(data).replace("\r\n", "\n").encode()
    if is_machine_made(path, language, source):
        return FileFacts(path=path, language=language, machine_made=True)
    if len(data) > MAX_BYTES:
        return skipped(path, "larger than 2 MiB")
    table = table_for(language)
    root = Parser(load_grammar(table.grammar)).parse(source).root_node
    traits = table.file_traits(root, path)
    rows = RowBuilder(table, source, traits)
    for node in walk(root, _row_kinds(language)):
        rows.visit(node)
    return FileFacts(
        path=path,
        language=language,
        loc=sum(map(bool, map(bytes.strip, source.split(b"\n")))),
        functions=rows.functions(root),
        approximate=root.has_error,
        test="test" in traits,
    )


def skipped(path: str, reason: str) -> FileFacts:
    return FileFacts(path=path, language=language_of(path) or "", skipped=reason)


@cache
def _row_kinds(language: str) -> frozenset[int]:
    table = table_for(language)
    return kind_ids(table.grammar, frozenset({*table.functions, *table.scopes, *table.decisions, *table.statements}))
