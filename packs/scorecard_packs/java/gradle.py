"""Gradle's compile, test and lint runs, through the tasks that `init.gradle` adds."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scorecard.formats.records import FileCoverage, TestResult
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reader, Reading, Step
from scorecard_packs.java import jacoco, javac
from scorecard_packs.java.jvm import QUICK_START, launchers, with_option
from scorecard_packs.java.messages import compiler_errors, first_match, linter_messages
from scorecard_packs.java.results import ended_early, read_results

_OPTIONS = (
    "--no-daemon",
    "--continue",
    "--console=plain",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.unsafe.isolated-projects=false",
    "-Dorg.gradle.configureondemand=false",
    "-Dorg.gradle.logging.level=lifecycle",
    "-Pkotlin.compiler.execution.strategy=in-process",
)
_LINTER = re.compile(
    r"^\s*(?:id|apply|alias)\b.*\b(?:checkstyle|pmd|spotbugs|spotless|ktlint|detekt)\b|^\s*(?:checkstyle|pmd)\s*$",
    re.MULTILINE,
)
_UNRESOLVED = re.compile(
    r"Plugin \[id: .*\] was not found|Could not (?:resolve|find|download) [\w.-]+:\S+\w"
    r"|Cannot resolve external dependency \S+|No cached version of \S+"
)
_WRONG_TOOLS = re.compile(
    r"Cannot find a Java installation|No matching toolchains found|Unsupported class file major version \d+"
    r"|invalid (?:source|target) release: \S+|release version \S+ not supported|SDK location not found"
    r"|Gradle requires JVM \d+|Minimum supported Gradle version is \S+\d"
)
_BAD_SCRIPT = re.compile(r"A problem occurred (?:evaluating|configuring) |Script compilation error")
_PINNED = re.compile(r"gradle-(\d+)\.")


def plan_compile(project: Project) -> Plan:
    return _plan(project, ["scCompile"], _read_compile)


def plan_tests(project: Project) -> Plan:
    measure = [f"-Psc.jacoco={jacoco.VERSION}"] if project.scored else []
    tasks = [*["-Psc.failFast"] * project.fail_fast, "scTest"]
    return _plan(project, [*measure, *tasks], partial(_read_tests, project), measured=bool(measure))


def plan_lint(project: Project) -> Plan:
    if not any(_LINTER.search(project.text(file)) for file in project.matching("*.gradle", "*.gradle.kts")):
        return javac.plan_lint(project)
    return _plan(project, ["scLint"], _read_lint)


def _plan(project: Project, arguments: list[str], read: Reader, *, measured: bool = False) -> Plan:
    script = shutil.copy(Path(__file__).with_name("init.gradle"), project.out)
    arguments = [*_OPTIONS, "--init-script", str(script), f"-Psc.out={project.out}", *arguments]
    env = with_option(project, "GRADLE_OPTS", QUICK_START)
    return [
        Step(
            [tool],
            [Command([*start, *arguments], partial(_read, project, start == ["gradle"], read), env=env)],
            collect=[partial(_require_reports, project)] if measured else (),
            coverage=partial(_coverage, project) if measured else None,
            build_folder="build",
        )
        for tool, start in launchers(project, "gradlew", "gradle", "gradle")
    ]


def _read(project: Project, installed: bool, read: Reader, output: Output) -> Reading:
    lack = output.exit_code and (_lack(output) or (installed and _other_gradle(project, output)))
    return Reading(instead=lack) if lack else read(output)


def _lack(output: Output) -> Missing | None:
    if cause := first_match(_UNRESOLVED, output.lines()):
        fix = "Check the network and the build's repositories, then run: gradle --refresh-dependencies testClasses"
        return Missing(f"Gradle cannot resolve a dependency ({cause})", fix)
    if cause := first_match(_WRONG_TOOLS, output.lines()):
        fix = "Install the version that the project needs, and point JAVA_HOME at its JDK."
        return Missing(f"the build needs another JDK, SDK or Gradle ({cause})", fix)
    return None


def _other_gradle(project: Project, output: Output) -> Missing | None:
    """A script that was written for another major version of Gradle may fail through no fault of its own."""
    pinned = _PINNED.search(project.text("gradle/wrapper/gradle-wrapper.properties"))
    if not pinned or f"Gradle {pinned[1]}." in (project.ask("gradle", "--version") or ""):
        return None
    reason = f"the build is written for Gradle {pinned[1]}, and its wrapper does not start"
    return Missing(reason, "Run ./gradlew --version to see why.") if first_match(_BAD_SCRIPT, output.lines()) else None


def _ran(output: Output) -> bool:
    return bool(output.exit_code) or any(line.startswith("sc: ran ") for line in output.lines())


def _read_compile(output: Output) -> Reading:
    if not _ran(output):
        return Reading(instead=Nothing("the Gradle build compiles no JVM code"))
    return Reading(compiler_errors(output.lines()) if output.exit_code else ())


def _read_lint(output: Output) -> Reading:
    if not _ran(output):
        return Reading(instead=Nothing("the Gradle build has no lint task"))
    return Reading(linter_messages(output.lines()) if output.exit_code else ())


def _read_tests(project: Project, output: Output) -> Reading:
    if tests := [test for home in sorted(project.out.glob("project-*/home")) for test in _results(project, home)]:
        return Reading(tests=tests)
    if output.exit_code:
        return Reading(compiler_errors(output.lines()))
    return Reading(instead=Nothing("Gradle ran no tests" if project.tests else "no test suite"))


def _results(project: Project, home: Path) -> Iterator[TestResult]:
    module = Path(home.read_text("utf-8"))
    for report in sorted(home.parent.glob("*/TEST-*.xml")):
        yield from read_results(project, report, module)
    for classname in project.text(str(home.with_name("exits"))).splitlines():
        yield ended_early(project, classname, module)


def _require_reports(project: Project) -> list[Command] | Missing:
    return [] if any(project.out.glob("project-*/module")) else jacoco.NOT_FETCHED


def _coverage(project: Project) -> list[FileCoverage]:
    return [
        record
        for note in sorted(project.out.glob("project-*/module"))
        for record in jacoco.own_records(project, [Path(note.read_text("utf-8"))], note.with_name("jacoco.xml"))
    ]
