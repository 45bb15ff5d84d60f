"""The tests stage. Each framework's helper script writes its results in the shape of `TestResult`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from scorecard.errors import ReportError
from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage, TestResult
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard.text import decode
from scorecard_packs.ruby.gems import RUBY, Gem, helpers, printed, uninstalled

_TEST_FILE = re.compile(r"(?!.*/(dummy|fixtures)/)(.*/)?((test|spec|tc)_(?!helpers?\.)[^/]*|[^/]*_(test|spec))\.rb")
_RSPEC = re.compile(r"\bRSpec\.")
_MINITEST = re.compile(r"""require\s*\(?["'](minitest|maxitest)""")
_TEST_UNIT = re.compile(r"""require\s*\(?["']test[/-]unit""")
_RAKE_LIBS = re.compile(r"\.libs\b(?:\.\w+)?([^#\n]*)")
_RAKE_OPTIONS = re.compile(r"\.ruby_opts\b([^#\n]*)")
_REQUIRE_OPTION = re.compile(r"""(?<![\w-])-r["', ]*+(?!bundler/|ubygems)([\w./-]+)""")  # `Gem` sets those two up


class _Suite(NamedTuple):
    gem: Gem
    code: str
    files: Sequence[str] | None = None


def plan(project: Project) -> Plan:
    if not (suites := list(_suites(project))):
        return Nothing("there are no RSpec, Minitest or test-unit files")
    env = helpers(project) | {"DISABLE_SPRING": "1", "SC_RUBY_FAIL_FAST": "1" * project.fail_fast}
    env |= _rake_settings(project)
    if project.scored:
        (project.out / "scored").write_text("\0".join(project.scored), "utf-8", "surrogateescape")
        options = f"-rsc_coverage {project.env.get('RUBYOPT', '')}"
        env |= {"RUBYOPT": options, "SC_RUBY_ROOT": str(project.root), "SC_RUBY_OUT": str(project.out)}
    commands = [_command(project, suite, env) for suite in suites]
    coverage = partial(_coverage, project) if project.scored else None
    return [Step([RUBY, *(suite.gem.tool for suite in suites)], commands, coverage=coverage)]


def _rake_settings(project: Project) -> dict[str, str]:
    """What a Rakefile's only test task loads before the tests. With several, there is no telling whose it is."""
    rakefile = re.sub(r"(?m)^\s*#.*", "", project.text("Rakefile"))
    if rakefile.count("TestTask.new") != 1:
        return {}
    folders = re.findall(r"[\w./-]+", " ".join(_RAKE_LIBS.findall(rakefile)))
    features = _REQUIRE_OPTION.findall(" ".join(_RAKE_OPTIONS.findall(rakefile)))
    return {"SC_RUBY_LIBS": " ".join(filter(project.has, folders)), "SC_RUBY_REQUIRES": " ".join(features)}


def _suites(project: Project) -> Iterator[_Suite]:
    files = list(filter(_TEST_FILE.fullmatch, project.tests))
    specs = [file for file in files if file.endswith("_spec.rb")]
    if specs and _uses_rspec(project):
        paths = None if project.has("spec") or "-path" in project.text(".rspec") else specs
        yield _Suite(Gem.find(project, "rspec", "rspec/core"), 'require "sc_rspec"', paths)
        files = [file for file in files if not file.startswith("spec/") and file not in specs]
    if files:
        yield _unit_suite(project, files)


def _uses_rspec(project: Project) -> bool:
    """Minitest has specs too."""
    return project.has(".rspec") or _mention(project, _RSPEC) or not _mention(project, _MINITEST)


def _mention(project: Project, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(project.text(file)) for file in project.test_code)


def _unit_suite(project: Project, files: list[str]) -> _Suite:
    if _mention(project, _TEST_UNIT):
        return _Suite(
            Gem.find(project, "test-unit", "test/unit"), 'require "sc_test_unit"; ScResults.load_tests', files
        )
    minitest = Gem.find(project, "minitest", "minitest")
    if project.has("bin/rails") and project.has("config/application.rb"):
        return _Suite(minitest, 'require "sc_minitest"; ARGV << "test"; load "bin/rails"')
    return _Suite(minitest, 'require "sc_minitest"; require "minitest/autorun"; ScResults.load_tests', files)


def _command(project: Project, suite: _Suite, env: dict[str, str]) -> Command:
    report = project.out / f"{suite.gem.name}.jsonl"
    read = partial(_read, project, suite.gem, report)
    env = env | {"SC_RUBY_RESULTS": str(report)}
    return Command(suite.gem.run(suite.code), read, env=env, files=suite.files, files_per_run=len(suite.files or "1"))


def _read(project: Project, gem: Gem, report: Path, output: Output) -> Reading:
    tests = _results(gem, report)
    failures = "\n".join(test.output for test in tests if test.outcome == "failed")
    if (failures or output.exit_code) and (absent := uninstalled(project, gem, failures or printed(output))):
        return Reading(instead=absent)
    tests += [] if failures else _cut_short(gem, report, output)
    return Reading(tests=tests, instead=None if tests or output.exit_code else Nothing(f"{gem.name} ran no tests"))


def _results(gem: Gem, report: Path) -> list[TestResult]:
    try:
        return msgspec.json.Decoder(TestResult).decode_lines(report.read_bytes())
    except msgspec.DecodeError as error:
        raise ReportError(f"the results of {gem.name} cannot be read: {error}") from error


def _cut_short(gem: Gem, report: Path, output: Output) -> list[TestResult]:
    """An `exit` in the code under test ends the whole run, with a code that may look like success."""
    if report.with_suffix(".done").exists():
        return []
    last = _results(gem, report.with_suffix(".started"))[-1:]
    return [replace(test, output=printed(output)) for test in last if test.file or not output.exit_code]


def _coverage(project: Project) -> list[FileCoverage]:
    """Each Ruby process leaves a report of its own."""
    if not (reports := sorted(project.out.glob("*.lcov"))):
        raise FileNotFoundError(project.out)
    omitted = {file for path in project.out.glob("*.omitted") for file in decode(path.read_bytes()).split("\0")}
    measured = [record for path in reports if path.stat().st_size for record in read_coverage(path)]
    others = [FileCoverage(path=file, state="omitted" if file in omitted else "unloaded") for file in project.scored]
    return [*(record for record in measured if record.path not in omitted), *others]
