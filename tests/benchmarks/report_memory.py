"""Peak memory and CPU time for reading a 200 MB coverage report of each format.

Usage: report_memory.py FOLDER [FORMAT...]. Each report is written to FOLDER and removed afterwards.
"""

import json
import subprocess
import sys
from pathlib import Path

SIZE = 200_000_000
LINES = range(1, 601)
READER = """
import pathlib, resource, sys
from scorecard.formats.coverage import read_coverage
records = read_coverage(pathlib.Path(sys.argv[1]))
usage = resource.getrusage(resource.RUSAGE_SELF)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(f"{len(records):7,} records {peak / 1e6:5.0f} MB {usage.ru_utime + usage.ru_stime:5.1f} s CPU")
"""


def each(template):
    return "".join(template.format(line=line, hits=line % 3) for line in LINES)


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def istanbul():
    spans = {n: {"start": {"line": n, "column": 2}, "end": {"line": n, "column": 9}} for n in LINES}
    return compact({"statementMap": spans, "s": dict.fromkeys(LINES, 1)})


LCOV_FUNCTIONS = "".join(f"FN:{line},function{line}\nFNDA:1,function{line}\n" for line in LINES[::10])
GCOV_LINES = [{"line_number": line, "count": 1, "branches": []} for line in LINES]
OPENCOVER_POINTS = each('<SequencePoint vc="{hits}" sl="{line}" fileid="1"/>')

# The start, one file with @ for its name, what goes between files, and the end.
FORMATS = {
    "lcov": ("", "SF:@\n" + LCOV_FUNCTIONS + each("DA:{line},{hits}\n") + "end_of_record\n", "", ""),
    "go": ("mode: set\n", each("m/@:{line}.2,{line}.9 1 {hits}\n"), "", ""),
    "istanbul": ("{", '"@":' + istanbul(), ",", "}"),
    "coveragepy": (
        '{"meta":{},"files":{',
        '"@":' + compact({"executed_lines": [*LINES], "missing_lines": []}),
        ",",
        "}}",
    ),
    "simplecov": ('{"RSpec":{"coverage":{', '"@":' + compact({"lines": [1, None] * 300}), ",", "}}}"),
    "gcov": ('{"gcc_version":"12","files":[', compact({"file": "@", "lines": GCOV_LINES}), ",", "]}"),
    "cobertura": (
        "<coverage>",
        '<class filename="@">' + each('<line number="{line}" hits="{hits}"/>') + "</class>",
        "",
        "</coverage>",
    ),
    "jacoco": (
        "<report>",
        '<sourcefile name="@">' + each('<line nr="{line}" mi="0" ci="{hits}"/>') + "</sourcefile>",
        "",
        "</report>",
    ),
    "clover": (
        "<coverage><project>",
        '<file name="@">' + each('<line num="{line}" type="stmt" count="{hits}"/>') + "</file>",
        "",
        "</project></coverage>",
    ),
    "opencover": (
        "<CoverageSession>",
        f'<Module><File uid="1" fullPath="@"/><Method>{OPENCOVER_POINTS}</Method></Module>',
        "",
        "</CoverageSession>",
    ),
}


def write(path, start, file, between, end):
    with path.open("w") as report:
        size, number = report.write(start), 0
        while size < SIZE:
            size += report.write((between if number else "") + file.replace("@", f"src/file{number}"))
            number += 1
        report.write(end)


def main(folder, *names):
    path = Path(folder) / "large-report"
    for name in names or FORMATS:
        write(path, *FORMATS[name])
        try:
            print(
                f"{name:<12}",
                subprocess.check_output([sys.executable, "-c", READER, path], text=True),
                end="",
                flush=True,
            )
        finally:
            path.unlink()


if __name__ == "__main__":
    main(*sys.argv[1:])
