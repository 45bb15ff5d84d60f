"""Go's coverage profiles."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scorecard.formats.coverage.packed import PackedBlocks
from scorecard.formats.records import Block, FileCoverage
from scorecard.formats.source import Source, Unreadable

SIGNATURE = re.compile(r"mode: *(?:set|count|atomic)(?:\s|$)")
_BLOCK = re.compile(r"(.+):(\d+)\.(\d+),(\d+)\.(\d+) (\d+) (-?\d+)")


def read(source: Source) -> Iterator[FileCoverage]:
    files: dict[str, PackedBlocks] = defaultdict(PackedBlocks)
    for number, text in enumerate(source.lines(), 1):
        if block := _BLOCK.fullmatch(text):
            line, column, end_line, end_column, statements, count = map(int, block.groups()[1:])
            files[block[1]].append(Block((line, column - 1), (end_line, end_column - 1), count > 0, statements))
        # Profiles that were joined with `cat` repeat the mode.
        elif text and not SIGNATURE.match(text):
            raise Unreadable(f"line {number} of the Go profile is cut off or damaged")
    for path, blocks in files.items():
        yield FileCoverage(path=path, import_path=True, blocks=blocks, count_statements=True)
