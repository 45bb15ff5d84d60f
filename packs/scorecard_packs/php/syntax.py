"""The compile stage, and PHP's own error messages."""

import re

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.php.composer import PHP

_FATAL = re.compile(r"(?:PHP )?(?:Parse|Fatal) error: +(?P<message>.+) in (?P<file>.+?)(?: on line |:)(?P<line>\d+)")


def plan(project: Project) -> Plan:
    if not (files := [*project.sources, *project.test_code]):
        return Nothing("there are no PHP files")
    short_tags = _holds(project, "ini_get('short_open_tag')")
    # `-n` loads no extensions, which is quicker, but also drops the one setting that changes the syntax.
    lint = ["php", "-n", "-d", f"short_open_tag={int(short_tags)}", "-l"]
    takes_many = _holds(project, "PHP_VERSION_ID >= 80300")
    argv = (
        lint if takes_many else ["/bin/sh", "-c", f'for f; do {" ".join(lint)} "$f" || s=1; done; exit ${{s-0}}', "sh"]
    )
    return [Step([PHP], [Command(argv, lambda output: Reading(diagnostics=fatal_errors(output)), files=files)])]


def _holds(project: Project, condition: str) -> bool:
    return project.ask("php", "-r", f"exit({condition} ? 0 : 1);") is not None


def fatal_errors(output: Output) -> list[Diagnostic]:
    errors = filter(None, map(_FATAL.fullmatch, output.lines()))
    return list(dict.fromkeys(Diagnostic(error["message"], error["file"], int(error["line"])) for error in errors))
