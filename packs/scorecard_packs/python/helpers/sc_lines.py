"""`sc_lines.py LENT FILES RESULT` asks coverage.py, under the project's settings, which lines of FILES can run."""

from __future__ import annotations

import json
import os
import sys
import warnings
from typing import Any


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


def lines_of(measurement: Any, file: str) -> dict[str, Any]:
    from coverage.python import PythonFileReporter

    reporter = PythonFileReporter(file, measurement)
    firsts = {line: reporter.parser.first_line(line) for line in range(1, reporter.source().count("\n") + 2)}
    return {
        "statements": sorted(reporter.lines()),
        "excluded": sorted(reporter.excluded_lines()),
        "continued": {line: first for line, first in firsts.items() if line != first},
    }


def analyse(files: list[str]) -> dict[str, dict[str, Any]]:
    measurement = configured()
    omitted = omit_rules(measurement)
    result = {}
    for file in files:
        try:
            result[file] = {"omitted": True} if omitted.match(os.path.realpath(file)) else lines_of(measurement, file)
        except Exception as error:  # The compile stage reports a file that is not Python; its coverage is missing.
            print(f"{file}: {error}", file=sys.stderr)
    return result


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    lent, listing, destination = sys.argv[1:]
    sys.path.append(lent)
    with open(listing, "rb") as request:
        answer = json.dumps(analyse(json.load(request)))
    with open(destination, "w") as report:
        report.write(answer)
