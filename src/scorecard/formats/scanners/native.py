"""The own output of ESLint, Semgrep, Bandit, Stryker, `dotnet format` and `dart analyze`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from scorecard.formats.mutants.stryker import read_mutant
from scorecard.formats.scanners.alert import Alert, Alerts, alert, each
from scorecard.model import Severity

Node = dict[str, Any]

_SEVERITIES: dict[str, Severity] = {
    **dict.fromkeys(["CRITICAL", "HIGH", "ERROR"], "error"),
    **dict.fromkeys(["MEDIUM", "WARNING"], "warning"),
    **dict.fromkeys(["LOW", "INFO", "UNDEFINED", "EXPERIMENT", "INVENTORY"], "note"),
}
_FIELD = r"((?:[^\\|]|\\.)*)"
_DART_LINE = re.compile(rf"(ERROR|WARNING|INFO)\|(\w+)\|(\w+)\|{_FIELD}\|(\d+)\|\d+\|\d+\|(.*)")


def eslint(files: list[Node]) -> Alerts:
    def read(file: Node, entry: Node) -> Iterator[Alert]:
        yield alert(
            tool="eslint",
            code=entry.get("ruleId"),
            message=entry["message"],
            severity="error" if entry["severity"] == 2 else "warning",
            file=file["filePath"],
            line=entry.get("line") or None,
            end_line=entry.get("endLine"),
        )

    return each(files, lambda file: each(file["messages"], partial(read, file)))


def semgrep(document: Node) -> Alerts:
    def read(entry: Node) -> Iterator[Alert]:
        if not entry["extra"].get("is_ignored"):
            yield alert(
                tool="semgrep",
                code=entry["check_id"],
                message=entry["extra"]["message"],
                severity=_SEVERITIES[entry["extra"]["severity"]],
                file=entry["path"],
                line=entry["start"]["line"],
                end_line=entry["end"]["line"],
                security=True,
            )

    return each(document["results"], read)


def bandit(document: Node) -> Alerts:
    def read(entry: Node) -> Iterator[Alert]:
        # These rules quote the password that they found.
        quotes = entry["test_id"] in ("B105", "B106", "B107")
        yield alert(
            tool="bandit",
            code=entry["test_id"],
            message=entry["issue_text"].partition(": ")[0] if quotes else entry["issue_text"],
            severity=_SEVERITIES[entry["issue_severity"]],
            file=entry["filename"],
            line=entry["line_number"],
            security=True,
        )

    return each(document["results"], read)


def stryker(document: Node) -> Alerts:
    def read(name: str, entry: Node) -> Iterator[Alert]:
        for mutant in read_mutant(name, document["files"][name].get("source", ""), entry):
            if mutant.status in ("survived", "uncovered"):
                change = f": {mutant.after.strip()}" if mutant.after else ""
                message = f"No test notices this change ({mutant.description}){change}"
                severity = "error" if mutant.status == "survived" else "warning"
                yield alert(
                    tool="stryker",
                    code=mutant.description,
                    message=message,
                    severity=severity,
                    file=name,
                    line=mutant.line,
                )

    return each(document["files"], lambda name: each(document["files"][name]["mutants"], partial(read, name)))


def dotnet_format(documents: list[Node]) -> Alerts:
    def read(document: Node, change: Node) -> Iterator[Alert]:
        description = change["FormatDescription"]
        yield alert(
            tool="dotnet-format",
            code=change["DiagnosticId"],
            message=re.sub(r"^(?:warning|error) \w+: ", "", description),
            severity="error" if description.startswith("error ") else "warning",
            file=document["FilePath"],
            line=change["LineNumber"],
        )

    return each(documents, lambda document: each(document["FileChanges"], partial(read, document)))


def dart_json(document: Node) -> Alerts:
    def read(entry: Node) -> Iterator[Alert]:
        yield alert(
            tool="dart",
            code=entry["code"],
            message=entry["problemMessage"],
            severity=_SEVERITIES[entry["severity"]],
            file=entry["location"]["file"],
            line=entry["location"]["range"]["start"]["line"],
        )

    return each(document["diagnostics"], read)


class DartProblem(NamedTuple):
    kind: str
    """Such as `LINT` or `COMPILE_TIME_ERROR`."""
    alert: Alert


def dart_problems(lines: Iterable[str]) -> list[DartProblem]:
    """From `--format=machine`. Other lines are the tool's chatter."""
    return [_dart_problem(*found.groups()) for found in map(_DART_LINE.fullmatch, lines) if found]


def _dart_problem(level: str, kind: str, code: str, file: str, line: str, message: str) -> DartProblem:
    file, message = (re.sub(r"\\([|\\])", r"\1", field) for field in (file, message))
    return DartProblem(kind, Alert(message, file, int(line), code.lower(), tool="dart", severity=_SEVERITIES[level]))
