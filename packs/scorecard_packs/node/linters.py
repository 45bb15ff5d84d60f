"""How to run each linter so that it changes nothing, and how to read what it prints."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from scorecard.formats.records import Diagnostic
from scorecard.formats.scanners import read_all_alerts
from scorecard_packs.node.shell import Call

LINTERS = {
    *("eslint", "biome", "oxlint", "standard", "semistandard", "ts-standard", "xo", "gts", "jshint", "tslint"),
    *("prettier", "oxfmt", "dprint", "stylelint", "markdownlint", "markdownlint-cli2"),
}
_ANNOTATION = re.compile(r"::(?P<level>error|warning) (?P<properties>.*?)::(?P<message>.*)")
_STYLISH = re.compile(
    r"\s+(?:✖\s+)?(?P<line>\d+):\d+\s+(?:error|✖)?\s*(?!warning|⚠|\s)(?P<message>.*?)(?:\s\s+(?P<code>\S+))?"
)
_STANDARD = re.compile(r"\s+(?P<file>\S.*?):(?P<line>\d+):\d+: (?P<message>.*) \((?P<code>[\w@/-]+)\)")
_UNFORMATTED = re.compile(r"\[warn\] (?P<file>\S.*\.\w+)")
_TSC = re.compile(r"(?:(?P<file>\S.*?)\((?P<line>\d+),\d+\): )?error (?P<code>TS\d+): (?P<message>.*)")


def checks_only(call: Call) -> bool:
    """A linter, or the type check that the compile stage makes."""
    return call.name in LINTERS or (call.name in ("tsc", "vue-tsc") and list(call.args) == ["--noEmit"])


def read_only(call: Call, report: Path) -> Call:
    """`report` is where ESLint is to write. Flags such as `--fix` are already gone."""
    if call.name == "eslint":
        call = call.without("--cache|--color", "-f|--format|-o|--output-file|--cache-.*")
        # Without `--cache`, ESLint deletes the cache file: point it away from the user's.
        return call.adding("--format=json", f"--output-file={report}", f"--cache-location={report}.cache")
    if call.name == "biome":
        return call.without("", "--reporter|--max-diagnostics").adding("--reporter=github", "--max-diagnostics=9999")
    if call.name == "oxlint":
        return call.without("--fix-.*", "-f|--format").adding("--format=github")
    if call.name in ("prettier", "oxfmt"):
        return call.without("-w|-c|--check|-l|--list-different|--cache").adding("--check")
    checking = {("dprint", "fmt"): "check", ("gts", "fix"): "lint"}
    call = replace(call, args=[checking.get((call.name, arg), arg) for arg in call.args])
    return call.adding("--noEmit") if call.name == "tsc" and not call.args else call


def read_eslint(report: Path, warnings: bool) -> list[Diagnostic]:
    return [alert for alert in read_all_alerts(report, "eslint") if warnings or alert.severity == "error"]


def read_printed(lines: Iterable[str], warnings: bool) -> Iterator[Diagnostic]:
    """GitHub annotations, ESLint's "stylish" layout, and the lines of standard, Prettier and tsc."""
    heading = None
    for line in lines:
        if annotation := _ANNOTATION.fullmatch(line):
            if warnings or annotation["level"] == "error":
                yield _annotated(annotation)
        elif unformatted := _UNFORMATTED.fullmatch(line):
            yield Diagnostic("The file is not formatted.", unformatted["file"], None, "prettier")
        elif found := _STANDARD.fullmatch(line) or _STYLISH.fullmatch(line) or _TSC.fullmatch(line):
            yield _diagnostic(found, heading)
        elif name := re.fullmatch(r"\s*(\S.*\.\w+)(?::\d+:\d+)?", line):
            heading = name[1]


def read_tsc(lines: Iterable[str]) -> list[Diagnostic]:
    return [_diagnostic(found, None) for found in map(_TSC.fullmatch, lines) if found]


def _diagnostic(found: re.Match[str], heading: str | None) -> Diagnostic:
    file = found.groupdict().get("file", heading)
    return Diagnostic(found["message"], file, int(found["line"] or 0) or None, found["code"])


def _annotated(annotation: re.Match[str]) -> Diagnostic:
    values = {key: unquote(value) for key, value in re.findall(r"(\w+)=([^,]*)", annotation["properties"])}
    line = int(values["line"]) if values.get("line", "").isdecimal() else None
    return Diagnostic(unquote(annotation["message"]), values.get("file"), line or None, values.get("title"))
