"""The compile stage, and PHP's own error messages."""

import re

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.php.composer import PHP

# Before 8.3, `php -l` reads one file. `-n` halves its start-up time by loading no extensions.
_EACH_FILE = 'for f; do php -n -d short_open_tag="$0" -l "$f" || s=1; done; exit ${s-0}'
_FATAL = re.compile(r"(?:PHP )?(?:Parse|Fatal) error: +(?P<message>.+) in (?P<file>.+?)(?: on line |:)(?P<line>\d+)")


def plan(project: Project) -> Plan:
    if not (files := [*project.sources, *project.test_code]):
        return Nothing("there are no PHP files")
    short_tags = project.ask("php", "-r", "exit(ini_get('short_open_tag') ? 0 : 1);") is not None
    argv = ["/bin/sh", "-c", _EACH_FILE, str(int(short_tags))]
    return [Step([PHP], [Command(argv, lambda output: Reading(diagnostics=fatal_errors(output)), files=files)])]


def fatal_errors(output: Output) -> list[Diagnostic]:
    errors = filter(None, map(_FATAL.fullmatch, output.lines()))
    return list(dict.fromkeys(Diagnostic(error["message"], error["file"], int(error["line"])) for error in errors))
