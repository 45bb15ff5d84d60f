"""Finds the C and C++ test programs that lie beside a library's sources, such as `xmltest.cpp`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from scorecard.text import decode

_LISTS = "CMakeLists.txt"
_CALL = re.compile(r"^\s*(add_library|add_executable|add_test|install)\s*\(([^)]*)", re.IGNORECASE | re.MULTILINE)
_NOISE = re.compile(r"#.*|\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}/")
_NAMED_FOR_TESTS = re.compile(r".*test[^/]*\.(c|cc|cpp|cxx)", re.IGNORECASE)


def find_test_programs(root: Path, files: Sequence[str]) -> set[str]:
    """The name alone would take in `contest.c` and `speedtest.c`, so the build must also treat it as a test."""
    folders = {file.removesuffix(_LISTS) for file in files if f"/{file}".endswith(f"/{_LISTS}")}
    return {folder + source for folder in folders for source in _sources(root / folder / _LISTS)}


def _sources(lists: Path) -> Iterator[str]:
    """Those that only go into programs which CTest runs and which are not installed."""
    calls = _calls(lists)
    run = set(chain(*calls["add_test"])).difference(*calls["install"])
    tests = [words for words in calls["add_executable"] if run.intersection(words[:1])]
    others = [words for words in calls["add_executable"] + calls["add_library"] if words not in tests]
    if others:  # or else the program is the product
        yield from filter(_NAMED_FOR_TESTS.fullmatch, set(chain(*tests)).difference(*others))


def _calls(lists: Path) -> dict[str, list[list[str]]]:
    """The arguments of each call, by command."""
    calls = defaultdict(list)
    with suppress(OSError):  # CMake will report it
        for name, arguments in _CALL.findall(_NOISE.sub("", decode(lists.read_bytes()))):
            calls[name.lower()].append(re.findall(r"[\w.${}/+-]+", arguments))
    return calls
