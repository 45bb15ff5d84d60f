"""One file's bytes to its facts, in this process."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from tree_sitter import Parser

from scorecard.facts import FileFacts
from scorecard.languages import language_of, language_of_script
from scorecard.syntax.extractors import Match, Parsed, extractor
from scorecard.syntax.grammar import kind_ids, load_grammar, table_for
from scorecard.syntax.machine_made import is_machine_made
from scorecard.syntax.rows import RowBuilder
from scorecard.syntax.walker import walk
from scorecard.text import decode

MAX_BYTES = 2 * 1024 * 1024


def parse_source(path: str, data: bytes, want: Collection[str] = ()) -> FileFacts:
    """`want` names the extractors to run.

    A grammar that crashes or hangs takes the caller with it; `parse_blobs` guards against that.
    """
    source = decode(data).replace("\r\n", "\n").encode()
    language = language_of(path) or language_of_script(source)
    if language is None:
        return skipped(path, "not in a language that sc reads")
    if is_machine_made(path, language, source):
        return FileFacts(path=path, language=language, machine_made=True)
    if len(data) > MAX_BYTES:
        return skipped(path, "larger than 2 MiB")
    return _parse(path, language, source, want)


def skipped(path: str, reason: str) -> FileFacts:
    return FileFacts(path=path, language=language_of(path) or "", skipped=reason)


def _parse(path: str, language: str, source: bytes, want: Collection[str]) -> FileFacts:
    table = table_for(language)
    root = Parser(load_grammar(table.grammar)).parse(source).root_node
    traits = table.file_traits(root, path)
    rows = RowBuilder(table, source, traits)
    extras = {name: _extractor_kinds(name, language) for name in want if language in extractor(name).kinds}
    matches = rows.read(walk(root, _row_kinds(language).union(*extras.values())), frozenset().union(*extras.values()))
    file = Parsed(path=path, language=language, source=source, functions=rows.functions(root), start_of=rows.start_of)
    return FileFacts(
        path=path,
        language=language,
        loc=sum(map(bool, map(bytes.strip, source.split(b"\n")))),
        functions=file.functions,
        approximate=root.has_error,
        test="test" in traits,
        **{name: _extract(name, kinds, matches, file) for name, kinds in extras.items()},
    )


def _extract(name: str, kinds: frozenset[int], matches: Sequence[Match], file: Parsed) -> Any:
    return extractor(name).extract([match for match in matches if match[0].kind_id in kinds], file)


@cache
def _row_kinds(language: str) -> frozenset[int]:
    table = table_for(language)
    return kind_ids(table.grammar, frozenset({*table.functions, *table.scopes, *table.decisions, *table.statements}))


@cache
def _extractor_kinds(name: str, language: str) -> frozenset[int]:
    return kind_ids(table_for(language).grammar, frozenset(extractor(name).kinds[language]))
