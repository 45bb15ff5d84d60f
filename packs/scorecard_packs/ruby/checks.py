"""The compile and lint stages."""

import re
from functools import partial
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.ruby.gems import RUBY, Gem, helpers, printed, uninstalled

_TEMPLATE = re.compile(r"(^|/)templates/")
_CARET = re.compile(r"^\s*\|\s*\^~* (.+)", re.MULTILINE)


class _SyntaxError(msgspec.Struct, frozen=True):
    file: str
    text: str

    def diagnostic(self) -> Diagnostic:
        """From 3.4 on, the first line says only "syntax errors found", and the cause stands under the source."""
        place = re.search(rf"{re.escape(self.file)}:(\d+): (.+)", self.text)
        cause = _CARET.search(self.text)
        message = cause[1] if cause else place[2] if place else self.text.partition("\n")[0]
        return Diagnostic(message, self.file, int(place[1]) if place else None)


class _Location(msgspec.Struct, frozen=True):
    line: int


class _Offense(msgspec.Struct, frozen=True):
    severity: str
    message: str
    cop_name: str
    location: _Location


class _File(msgspec.Struct, frozen=True):
    path: str
    offenses: list[_Offense]


class _Report(msgspec.Struct, frozen=True):
    files: list[_File]


def plan_compile(project: Project) -> Plan:
    # A generator's templates are named `.rb`, but hold ERB.
    files = [
        file
        for file in (*project.sources, *project.test_code)
        if not (_TEMPLATE.search(file) and "<%" in project.text(file))
    ]
    if not files:
        return Nothing("there are no Ruby files")
    argv = ["ruby", "-W0", "-rsc_syntax", "-e", "ScSyntax.check(ARGV)"]
    return [Step([RUBY], [Command(argv, _read_syntax, found=(), env=helpers(project), files=files)])]


def _read_syntax(output: Output) -> Reading:
    errors = msgspec.json.Decoder(_SyntaxError).decode_lines(output.stdout.read_bytes())
    return Reading(diagnostics=[error.diagnostic() for error in errors])


def plan_lint(project: Project) -> Plan:
    if not project.has(".rubocop.yml", ".config/.rubocop.yml", ".config/rubocop/config.yml"):
        return Nothing("RuboCop is not configured")
    gem = Gem.find(project, "rubocop", "rubocop")
    report = project.out / "rubocop.json"
    argv = [
        *gem.run('require "rubocop"; exit RuboCop::CLI.new.run'),
        "--cache=false",
        "--format=json",
        f"--out={report}",
    ]
    return [Step([RUBY, gem.tool], [Command(argv, partial(_read_offenses, project, gem, report), found=())])]


def _read_offenses(project: Project, gem: Gem, report: Path, output: Output) -> Reading:
    if output.exit_code and (absent := uninstalled(project, gem, printed(output))):
        return Reading(instead=absent)
    if output.exit_code and not gem.bundled and "unrecognized cop" in printed(output):
        return Reading(instead=Missing("this RuboCop does not know all the configured cops", "Run: bundle install"))
    try:
        files = msgspec.json.decode(report.read_bytes(), type=_Report).files
    except msgspec.DecodeError as error:
        raise ReportError(f"RuboCop's report cannot be read: {error}") from error
    found = [
        Diagnostic(offense.message, file.path, offense.location.line, offense.cop_name)
        for file in files
        for offense in file.offenses
        if offense.severity != "info"
    ]
    return Reading(diagnostics=found)
