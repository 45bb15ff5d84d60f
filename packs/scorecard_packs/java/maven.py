"""Maven's compile, test and lint runs."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorecard.formats.records import Diagnostic, TestResult
from scorecard.pack import Command, Later, Missing, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.java import javac
from scorecard_packs.java.jacoco import Jacoco
from scorecard_packs.java.jvm import QUICK_START, launchers, with_option
from scorecard_packs.java.messages import compiler_errors, first_match, linter_messages
from scorecard_packs.java.pom import Poms
from scorecard_packs.java.results import ended_early, read_results

_FOLDER = "target"
_BATCH = ("--batch-mode", "-Dstyle.color=never", "-Dmaven.build.cache.enabled=false")
# Formatters would edit the sources, and the licence check would object to `.sc/`.
_NEVER = ("spotless.apply", "formatter", "fmt", "impsort", "sort", "prettier", "spring-javaformat", "rat")
_LINT_ONLY = ("checkstyle", "pmd", "cpd", "spotbugs", "spotless.check")
_NOT_REPORTS = frozenset({".git", ".sc", "src", "node_modules", "classes", "test-classes"})

_UNRESOLVED = re.compile(
    r"(?:Could not (?:find|transfer) artifact|Failure to (?:find|transfer)|Non-resolvable (?:parent|import) POM"
    r"|Failed to (?:read artifact descriptor|collect dependencies)|No plugin found for prefix)(?: for| at)?:? \S+"
    r"|\S+ (?:was not found in|failed to transfer from) \S+|\S+ has not been downloaded from it before"
    r"|Plugin \S+ or one of its dependencies could not be resolved|Could not resolve dependencies(?! for)"
)
_WRONG_JDK = re.compile(
    r"invalid (?:target|source) release: \S+|release version \S+ not supported|No compiler is provided"
    r"|(?:Source|Target) option \S+ is no longer supported|Cannot find matching toolchain|UnsupportedClassVersionError"
    r"|Detected (?:JDK|Maven) [Vv]ersion.* not in the allowed range|requires (?:Maven|Java) version [\d.]+"
)
_CAUSE = re.compile(r"(?:Failed to execute goal|Non-parseable POM|Malformed POM) .*")
_NEEDS_JARS = re.compile(r"Artifact has not been packaged yet")
_RUN_FAILED = re.compile(
    r"The forked VM terminated without properly saying goodbye|There was an? (?:timeout|error) [\w ]*in the fork\w*"
    r"|There are test failures|\*\*\* \d+ TESTS? FAILED \*\*\*"
)
_CRASHED = re.compile(r"^(?:\[ERROR\] )?Crashed tests:\n(?:\[ERROR\] )?([\w.$]+)$", re.MULTILINE)
_MODULE = re.compile(r" @ (\S+) ---| on project (\S+):")
_RUNNING = re.compile(r"^(?:\[INFO\] )?Running ([\w.$]+)$", re.MULTILINE)
_PMD = re.compile(r"PMD Failure: ([\w.]+):(\d+) Rule:(\w+) Priority:\d+ (.*)")
_SPOTBUGS = re.compile(r"\[ERROR\] (?:High|Medium|Low): (.+?) \[([\w.]+)[^\]]*\].* [Aa]t \S+:\[lines? (\d+)\S* (\w+)$")


def plan_compile(project: Project) -> Plan:
    return _each_launcher(project, lambda mvn: _step(replace(_goals(mvn, "test-compile"), read=_read_build)))


def plan_tests(project: Project) -> Plan:
    return _each_launcher(project, partial(_test_step, project))


def plan_lint(project: Project) -> Plan:
    if not (goals := Poms(project).lint_goals()):
        return javac.plan_lint(project)
    arguments = ["--fail-at-end", "-Dpmd.printFailingErrors=true", "test-compile", *goals]
    return _each_launcher(project, lambda mvn: _step(replace(mvn, argv=[*mvn.argv, *arguments], read=_read_lint)))


def _each_launcher(project: Project, step: Callable[[Command], Step]) -> Plan:
    env = with_option(project, "MAVEN_OPTS", QUICK_START)
    return [
        replace(step(Command([*start, *_BATCH, *_skipping(_NEVER)], env=env)), tools=[tool])
        for tool, start in launchers(project, "mvnw", "mvn", "maven")
    ]


def _step(command: Command) -> Step:
    return Step([], [command], build_folder=_FOLDER)


def _goals(mvn: Command, *arguments: str) -> Command:
    return replace(mvn, argv=[*mvn.argv, *_skipping(_LINT_ONLY), "--fail-at-end", *arguments])


def _skipping(plugins: Sequence[str]) -> list[str]:
    return [f"-D{plugin}.skip" for plugin in plugins]


def _test_step(project: Project, mvn: Command) -> Step:
    def run() -> Command:
        options = ["-Dmaven.test.failure.ignore=true", f"-Dsurefire.skipAfterFailureCount={project.fail_fast:d}"]
        return replace(_goals(mvn, *options, "test"), read=partial(_read_tests, project, _reports(project)))

    if not project.scored:
        return Step([], [lambda: [run()]], build_folder=_FOLDER)
    jacoco = Jacoco(project)
    commands: list[Later] = [partial(jacoco.fetch, mvn), lambda: [jacoco.attach(run())]]
    return Step([], commands, collect=[jacoco.report], build_folder=_FOLDER)


def _reports(project: Project) -> set[tuple[Path, int]]:
    """Each test report, with its version. Surefire's folder cannot be set from outside, and is never emptied."""
    reports = []
    for folder, folders, names in os.walk(project.root):
        folders[:] = set(folders) - _NOT_REPORTS
        reports += [Path(folder, name) for name in names if name.startswith("TEST-") and name.endswith(".xml")]
    return {(report, report.lstat().st_ctime_ns) for report in reports}


def _read_build(output: Output) -> Reading:
    if output.exit_code == 0:
        return Reading()
    errors = [line for line in output.lines() if line.startswith(("[ERROR]", "[FATAL]", "Exception"))]
    if cause := first_match(_UNRESOLVED, errors):
        fix = "Check the network and Maven's settings.xml, then run: mvn -U dependency:go-offline"
        return Reading(instead=Missing(f"Maven cannot resolve a dependency ({cause})", fix))
    if cause := first_match(_WRONG_JDK, errors):
        fix = "Install the version that the project needs, and point JAVA_HOME at its JDK."
        return Reading(instead=Missing(f"the build needs another JDK or Maven ({cause})", fix))
    if first_match(_NEEDS_JARS, errors):
        fix = "Run `mvn package` through [commands] in analyzer.toml."
        return Reading(instead=Missing("a module needs the packaged jar of another", fix))
    return Reading(compiler_errors(output.lines()) or _own_account(errors))


def _own_account(errors: Sequence[str]) -> list[Diagnostic]:
    """What Maven says of a failure that has no place in the sources."""
    cause = first_match(_CAUSE, errors)
    return [Diagnostic(cause.partition(" -> [Help")[0])] if cause else []


def _read_tests(project: Project, earlier: set[tuple[Path, int]], output: Output) -> Reading:
    build = _read_build(output)
    if build.instead or any("COMPILATION ERROR" in line for line in output.lines()):
        return build
    tests = _results(project, sorted(report for report, _ in _reports(project) - earlier), output)
    if not any(test.outcome == "failed" for test in tests):
        tests += _crash(output)
    if tests or output.exit_code:
        return Reading(tests=tests)
    return Reading(instead=Nothing("Maven ran no tests" if project.tests else "no test suite"))


def _results(project: Project, reports: Sequence[Path], output: Output) -> list[TestResult]:
    poms = Poms(project)
    crashes = [ended_early(project, name, poms.folder_of(module)) for module, name in _crashed_classes(output)]
    return [test for report in reports for test in read_results(project, report, report)] + crashes


def _crashed_classes(output: Output) -> list[tuple[str, str]]:
    """Each with its module. Older versions of Surefire do not name them, but run one class at a time."""
    parts = _MODULE.split("\n".join(output.lines()))
    printed: dict[str, str] = defaultdict(str)
    for running, failed, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        printed[running or failed] += text
    return [
        (module, name)
        for module, text in printed.items()
        if "The forked VM terminated without" in text
        for name in dict.fromkeys(_CRASHED.findall(text) or _RUNNING.findall(text)[-1:])
    ]


def _crash(output: Output) -> list[TestResult]:
    """Told to ignore test failures, Maven also exits 0 when the tests' JVM dies and leaves no report."""
    errors = [line for line in output.lines() if line.startswith(("[ERROR]", "*** ")) and "\tat " not in line]
    cause = first_match(_RUN_FAILED, reversed(errors))
    return [TestResult("mvn test", "failed", message=cause, output="\n".join(errors))] if cause else []


def _read_lint(output: Output) -> Reading:
    build = _read_build(output)
    if build.instead or output.exit_code == 0:
        return build
    found = linter_messages(output.lines())
    for line in output.lines():
        if pmd := _PMD.search(line):
            found.append(Diagnostic(pmd[4], _source_of(pmd[1]), int(pmd[2]), pmd[3]))
        elif bug := _SPOTBUGS.match(line):
            found.append(Diagnostic(bug[1], _source_of(bug[2]), int(bug[3]), bug[4]))
    return Reading(found or build.diagnostics)


def _source_of(class_name: str) -> str:
    return f"{class_name.replace('.', '/')}.java"
