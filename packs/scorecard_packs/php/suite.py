"""The tests stage: PHPUnit, or Pest, which takes the same options."""

import re
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

from msgspec.structs import replace

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic, TestResult
from scorecard.formats.tests import read_tests
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.php import composer, coverage
from scorecard_packs.php.syntax import fatal_errors

_CONFIGS = ("phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist")
_TEST_FILE = re.compile(r"(?!.*/([Ff]ixtures?|_files)/).*Test\.php")
_NOT_LOADED = re.compile(
    r"""(Class|Interface|Trait) ["'].+["'] (not found|does not exist)|Call to undefined function"""
    r"|(?i:cannot open|failed op|could not read).*autoload\.php|composer(\.phar)? (install|update)"
)
_LOAD_ERROR = re.compile(r"^Message: +(.+)\nLocation: +(.+):(\d+)$", re.MULTILINE)
_EVENTS = "events.txt"
_STARTED = re.compile(r"\[testStarted name='(\w*).*? locationHint='php_qn://(.+?)::")
_NO_TESTS = Nothing("PHPUnit found no tests")


def plan(project: Project) -> Plan:
    config = next((name for name in _CONFIGS if project.has(name)), None)
    files = list(filter(_TEST_FILE.fullmatch, project.tests))
    if not config and not files:
        return Nothing("there is no phpunit.xml, and no *Test.php file")
    runner = _runner(project)
    major = _major(project, runner)
    if composer.lacks_libraries(project) or not _suits(project, runner, major):
        return composer.NOT_INSTALLED
    report = project.out / "junit.xml"
    argv = [*composer.program(runner), "--colors=never", "--do-not-cache-result", "--log-junit", str(report)]
    # The first two drop only the reports that the project's own settings would write into the tree.
    argv += [
        "--no-logging",
        "--no-coverage",
        "--cache-directory" if major > 9 else "--coverage-cache",
        str(project.out),
    ]
    argv += ["--stop-on-failure", "--stop-on-error"] * project.fail_fast
    if runner.name != "pest":
        argv += ["--log-teamcity", str(project.out / _EVENTS), *_settings(project, config, files)]
    return [_step(project, runner, Command(argv, partial(_read, project, report)), config)]


def _step(project: Project, runner: Tool, plain: Command, config: str | None) -> Step:
    obstacle = coverage.obstacle(project) if project.scored else None
    if obstacle or not project.scored:
        return Step([composer.PHP, runner], [plain], coverage=obstacle)
    command = Command([*plain.argv, *coverage.options(project)], plain.read, env=coverage.environment(project))
    return Step([composer.PHP, runner], [command], coverage=partial(coverage.read, project, config))


def _runner(project: Project) -> Tool:
    if "pestphp/pest" in composer.section(project, "require-dev"):
        return composer.tool(project, "pest", "pestphp/pest")
    return composer.tool(project, "phpunit", "phpunit/phpunit")


def _major(project: Project, runner: Tool) -> int:
    """Of PHPUnit. Pest 1 names the one that it runs on, and later ones need 10 or above."""
    version = re.search(r"PHPUnit\D+(\d+)\.", project.ask(*runner.probe) or "")
    return int(version[1]) if version else 10


def _suits(project: Project, runner: Tool, major: int) -> bool:
    """Another major version of PHPUnit would fail tests that are sound."""
    wanted = composer.section(project, "require-dev").get("phpunit/phpunit")
    on_path = composer.program(runner) == ["phpunit"] and project.ask(*runner.probe)
    return not (on_path and wanted) or composer.allows(str(wanted), major)


def _settings(project: Project, config: str | None, files: list[str]) -> list[str]:
    """Only the PHPUnit in `vendor` loads Composer's autoloader by itself."""
    options = ["--configuration", config or _write_config(project, files)]
    if composer.is_installed(project) and not (config and "bootstrap=" in project.text(config)):
        options += ["--bootstrap", composer.autoloader(project)]
    return options


def _write_config(project: Project, files: list[str]) -> str:
    """PHPUnit 9 takes only one path on its command line."""
    entries = "".join(f"<file>{escape(str(project.root / file))}</file>" for file in files)
    path = project.out / "phpunit.xml"
    suites = f'<testsuites><testsuite name="all">{entries}</testsuite></testsuites>'
    path.write_text(f"<phpunit>{suites}</phpunit>", "utf-8", "surrogateescape")
    return str(path)


def _read(project: Project, report: Path, output: Output) -> Reading:
    if output.exit_code and (absent := _uninstalled(project, output)):
        return Reading(instead=absent)
    try:
        tests = [_at_its_assertion(test) for test in read_tests(report)]
    except (ReportError, FileNotFoundError):
        if errors := fatal_errors(output) or _load_errors(output):
            return Reading(diagnostics=errors)
        tests = _cut_short(project, output)
        if not (tests or _ran_nothing(output)):
            raise
    return Reading(tests=tests, instead=_NO_TESTS if not tests and _ran_nothing(output) else None)


def _cut_short(project: Project, output: Output) -> list[TestResult]:
    """The report is written last, so `exit` or `die` leaves none. The events are written as they happen."""
    message = "The test run ended here, before its last test. Look for an `exit` or a `die`."
    printed = "\n".join(output.lines())
    for name, file in _STARTED.findall(project.text(str(project.out / _EVENTS)))[-1:]:
        before, found, _ = project.text(file).partition(f"function {name}(")
        return [TestResult(name, "failed", file, before.count("\n") + 1 if found else None, message, printed)]
    if output.exit_code or _ran_nothing(output):
        return []
    return [TestResult("loading the tests", "failed", message=message, output=printed)]


def _load_errors(output: Output) -> list[Diagnostic]:
    """From version 10 on, PHPUnit catches what a test file throws while it loads."""
    return [Diagnostic(text, file, int(line)) for text, file, line in _LOAD_ERROR.findall("\n".join(output.lines()))]


def _ran_nothing(output: Output) -> bool:
    return any("No tests executed" in line or "No tests found." in line for line in output.lines())


def _uninstalled(project: Project, output: Output) -> Missing | None:
    """With nothing for Composer to install or load, an unknown class is the project's own mistake."""
    expected = any(composer.section(project, name) for name in ("autoload", "autoload-dev", "require-dev"))
    if expected and composer.lacks_test_packages(project) and any(map(_NOT_LOADED.search, output.lines())):
        return composer.NOT_INSTALLED
    return None


def _at_its_assertion(test: TestResult) -> TestResult:
    """The report gives the method's first line. Pest appends the test's name to its file."""
    file = (test.file or "").partition("::")[0]
    place = re.search(rf"{re.escape(file)}:(\d+)$", test.output, re.MULTILINE) if file else None
    return replace(test, file=file or None, line=int(place[1]) if place else test.line)
