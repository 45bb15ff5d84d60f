"""The compile and lint stages."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.bash.layout import scripts

_BASH = Tool("bash", ("bash", "--version"), "apt-get install bash")
_SHELLCHECK = Tool("shellcheck", ("shellcheck", "--version"), "apt-get install shellcheck, or brew install shellcheck")
_NO_FILES = Nothing("there are no shell scripts")
# `bash -n a b` reads only `a`. It runs nothing, so a script's own `shopt -s extglob` would have no effect.
_EACH_FILE = 'for f; do "$BASH" -O extglob -n "$f" || s=1; done; exit ${s-0}'
_ERROR = re.compile(r"(?P<file>.+?): line (?P<line>\d+): (?!warning:)(?P<message>.+)")
_NAMES_ITS_SHELL = re.compile(r"\A#!|^#\s*shellcheck\s.*\bshell=", re.MULTILINE)


class _Comment(msgspec.Struct, frozen=True):
    file: str
    line: int
    code: int
    message: str


class _Report(msgspec.Struct, frozen=True):
    comments: list[_Comment]


def plan_compile(project: Project) -> Plan:
    if not (files := scripts(project)):
        return _NO_FILES
    argv = ["bash", "-c", _EACH_FILE, "bash"]
    return [Step([_BASH], [Command(argv, _read_errors, env={"LC_ALL": "C"}, files=files)])]


def _read_errors(output: Output) -> Reading:
    """Bash follows a file's one error with an echo of the line."""
    first: dict[str, Diagnostic] = {}
    for error in filter(None, map(_ERROR.fullmatch, output.lines())):
        first.setdefault(error["file"], Diagnostic(error["message"], error["file"], int(error["line"])))
    return Reading(diagnostics=list(first.values()))


def plan_lint(project: Project) -> Plan:
    if not (files := scripts(project)):
        return _NO_FILES
    argv = ["shellcheck", "--format=json1"]
    if project.has(".shellcheckrc", "shellcheckrc"):
        return [Step([_SHELLCHECK], [Command(argv, _read_comments, files=files)])]
    # Following `source` keeps a variable that another file sets from being called unassigned.
    argv += ["--severity=warning", "--external-sources", "--source-path=SCRIPTDIR"]
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for file in files:
        groups[tuple(_allowances(project, file))].append(file)
    return [Step([_SHELLCHECK], [Command([*argv, *more], _read_comments, files=each) for more, each in groups.items()])]


def _allowances(project: Project, file: str) -> Iterator[str]:
    if not _NAMES_ITS_SHELL.search(project.text(file)):
        yield "--shell=bash"
    if file in project.tests:
        yield "--exclude=SC2034,SC2154"  # A test helper shares variables with its runner, such as bats' `$status`.


def _read_comments(output: Output) -> Reading:
    try:
        comments = msgspec.json.decode(output.stdout.read_bytes(), type=_Report).comments
    except msgspec.DecodeError as error:
        raise ReportError(f"ShellCheck's report cannot be read: {error}") from error
    return Reading(diagnostics=[Diagnostic(c.message, c.file, c.line, f"SC{c.code}") for c in comments])
