"""`sc_lines.py LENT REQUEST RESULT` asks coverage.py, under the project's settings, which lines can run.

REQUEST maps each file to the last answer about it, which stands if nothing that it depends on has changed.
"""

from __future__ import annotations

import ast
import gc
import hashlib
import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def configured() -> Any:
    import coverage

    measurement = coverage.Coverage(data_file=None)
    try:
        measurement.load()
    except ImportError:  # One of the project's coverage plugins is not installed.
        measurement = coverage.Coverage(data_file=None)
        measurement.set_option("run:plugins", [])
        measurement.load()
    return measurement


def omit_rules(measurement: Any) -> Any:
    from coverage import files

    matcher = getattr(files, "GlobMatcher", None) or vars(files)["FnmatchMatcher"]
    patterns = [pattern for option in ("run:omit", "report:omit") for pattern in measurement.get_option(option) or []]
    return matcher([*files.prep_patterns(patterns), "\0"])  # An empty list would match everything.


def fingerprint(measurement: Any, file: str) -> str:
    setting = (sys.version, sys.modules["coverage"].__version__, measurement.get_exclude_list())
    with open(file, "rb") as source:
        return hashlib.sha256(repr(setting).encode() + source.read()).hexdigest()[:32]


def identity(function: Any) -> tuple[int, str]:
    """The first line and the name of its code object."""
    first = min(node.lineno for node in [function, *getattr(function, "decorator_list", ())])
    return first, getattr(function, "name", "<lambda>")


def outer_lambdas(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Lambda):
        yield node
    else:
        for child in node.decorator_list if isinstance(node, DEFINITIONS) else ast.iter_child_nodes(node):
            yield from outer_lambdas(child)


def inline_functions(tree: ast.AST, source: str) -> list[dict[str, Any]]:
    """The lambdas outside any function, and the `def`s whose body starts on a line of their signature."""
    lines = source.split("\n")
    functions = [node for node in ast.walk(tree) if isinstance(node, (*DEFINITIONS, ast.Lambda))]
    counts = Counter(map(identity, functions))
    definitions = (node for node in functions if isinstance(node, DEFINITIONS))
    short = [node for node in definitions if lines[node.body[0].lineno - 1][: node.body[0].col_offset].strip()]
    return [describe(node, counts[identity(node)] > 1) for node in [*short, *outer_lambdas(tree)]]


def describe(function: Any, has_namesake: bool) -> dict[str, Any]:
    first_line, name = identity(function)
    start, end = (function.lineno, function.col_offset), (function.end_lineno, function.end_col_offset)
    return {"first_line": first_line, "name": name, "start": start, "end": end, "has_namesake": has_namesake}


def still_holds(known: dict[str, Any], key: str) -> bool:
    return known["key"] == key and (known["inline"] is not None or not known["watched"])


def continued_lines(reporter: Any) -> dict[int, int]:
    firsts = {line: reporter.parser.first_line(line) for line in range(1, reporter.source().count("\n") + 2)}
    return {line: first for line, first in firsts.items() if line != first}


def lines_of(measurement: Any, file: str, known: dict[str, Any]) -> dict[str, Any]:
    from coverage.python import PythonFileReporter

    key = fingerprint(measurement, file)
    if still_holds(known, key):
        return {**known, "watched": False}
    reporter = PythonFileReporter(file, measurement)
    return {
        "key": key,
        "statements": sorted(reporter.lines()),
        "excluded": sorted(reporter.excluded_lines()),
        "continued": continued_lines(reporter),
        "inline": inline_functions(ast.parse(reporter.source()), reporter.source()) if known["watched"] else None,
    }


def analyse(files: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    measurement = configured()
    omitted = omit_rules(measurement)
    result = {}
    for file, known in files.items():
        try:
            is_omitted = omitted.match(os.path.realpath(file))
            result[file] = {"omitted": True} if is_omitted else lines_of(measurement, file, known)
        except Exception as error:  # The compile stage reports a file that is not Python; its coverage is missing.
            print(f"{file}: {error}", file=sys.stderr)
    return result


if __name__ == "__main__":
    gc.set_threshold(100_000)
    warnings.simplefilter("ignore")
    lent, listing, destination = sys.argv[1:]
    sys.path.append(lent)
    with open(listing, "rb") as request:
        answer = json.dumps(analyse(json.load(request)))
    with open(destination, "w") as report:
        report.write(answer)
