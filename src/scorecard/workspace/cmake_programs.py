"""Finds the C and C++ test programs that lie beside a library's sources, such as `xmltest.cpp`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from scorecard.text import decode

_LISTS = "CMakeLists.txt"
_CALL = re.compile(r"^\s*(add_library|add_executable|add_test|install)\s*\(([^)]*)", re.IGNORECASE | re.MULTILINE)
_NAMED_FOR_TESTS = re.compile(r".*test[^/]*\.(c|cc|cpp|cxx)", re.IGNORECASE)


def find_test_programs(root: Path, files: Sequence[str]) -> set[str]:
    """The name alone would take in `contest.c` and `speedtest.c`, so the build must also treat it as a test."""
    folders = {file.removesuffix(_LISTS) for file in files if f"/{file}".endswith(f"/{_LISTS}")}
    return {folder + source for folder in folders for source in _sources(root / folder / _LISTS)}


def _sources(lists: Path) -> Iterator[str]:
    """Those that only go into programs which CTest runs and which are not installed."""
    try:
        calls = [(name.lower(), re.findall(r"[\w.${}/+-]+", text)) for name, text in _CALL.findall(_text(lists))]
    except OSError:
        return
    run = {word for name, words in calls if name == "add_test" for word in words}
    run -= {word for name, words in calls if name == "install" for word in words}
    tests = [words for name, words in calls if name == "add_executable" and run.intersection(words[:1])]
    others = [words for name, words in calls if name in ("add_library", "add_executable") and words not in tests]
    if others:  # or else the program is the product
        own = {word for words in tests for word in words}.difference(*others)
        yield from filter(_NAMED_FOR_TESTS.fullmatch, own)


def _text(lists: Path) -> str:
    return re.sub(r"#.*|\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}/", "", decode(lists.read_bytes()))
