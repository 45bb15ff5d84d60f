"""The compiler on its own: the build of a project that has no other, and the default linter."""

import posixpath
import re
from collections.abc import Sequence
from functools import partial

from scorecard.formats.diagnostics import located
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reader, Reading, Step, argument_file
from scorecard_packs.java.jvm import QUICK_START, jdk_tool
from scorecard_packs.java.messages import compiler_errors

_REAL_BUGS = ("divzero", "empty", "overrides")
_JVM_OPTIONS = (QUICK_START, "-Duser.language=en", "-Xss64m")  # a long chain of calls takes a deep stack
_WARNING = re.compile(rf"\[({'|'.join(_REAL_BUGS)})\] (.*)")
_IMPORTED_PACKAGE = re.compile(r"package ([a-z]\w*(?:\.\w+)+) does not exist")
_TOTAL = re.compile(r"\d+ errors?")
_NAME_COMMANDS = "name the project's own commands under [commands] in analyzer.toml"


def plan_compile(project: Project) -> Plan:
    if len(files := _java_files(project.sources)) < len([*filter(_is_class_source, project.sources)]):
        return Missing("Kotlin and Scala are built through Maven or Gradle", f"Add a build file, or {_NAME_COMMANDS}.")
    if not files:
        return Nothing("there are no Java files")
    jars = [str(jar) for folder in ("lib", "libs") for jar in sorted((project.root / folder).rglob("*.jar"))]
    options = ["-nowarn", "-classpath", ":".join([str(project.out), *jars])]
    return _plan(project, options, files, partial(_read_errors, project))


def plan_tests(project: Project) -> Plan:
    if not project.tests:
        return Nothing("no test suite")
    return Nothing(f"no Maven or Gradle build runs the tests; {_NAME_COMMANDS}")


def plan_lint(project: Project) -> Plan:
    """These checks need no dependencies: the compiler carries on past the names that it cannot resolve."""
    if not (files := _java_files(project.sources)):
        return Nothing("there are no Java files, and the build configures no linter")
    options = [f"-Xlint:{','.join(_REAL_BUGS)}", "-Xmaxerrs", "1", "-Xmaxwarns", "100000"]
    options += ["-XDshould-stop.ifError=FLOW", "-XDshould-stop.ifNoError=FLOW", "-classpath", str(project.out)]
    return _plan(project, options, files, _read_warnings)


def _plan(project: Project, options: list[str], files: Sequence[str], read: Reader) -> Plan:
    javac = jdk_tool(project, "javac")
    argv = [javac.probe[0], *(f"-J{option}" for option in _JVM_OPTIONS), "-proc:none", "-encoding", "UTF-8"]
    argv += ["-d", str(project.out), *options, argument_file(project.out / "sources", [f"./{file}" for file in files])]
    return [Step([javac], [Command(argv, read)])]


def _is_class_source(file: str) -> bool:
    return posixpath.basename(file) != "module-info.java" and not file.endswith((".kts", ".sc"))


def _java_files(files: Sequence[str]) -> list[str]:
    return [file for file in files if file.endswith(".java") and _is_class_source(file)]


def _read_errors(project: Project, output: Output) -> Reading:
    errors = compiler_errors(output.lines())
    folders = [f"/{posixpath.dirname(file)}/" for file in project.sources]
    for package in _IMPORTED_PACKAGE.findall("\n".join(error.message for error in errors)):
        vendor = "/".join(package.split(".")[:2])
        if not package.startswith("java.") and not any(f"/{vendor}/" in folder for folder in folders):
            return Reading(instead=Missing(f"{package} is not on the class path", "Put its jar in lib/."))
    return Reading(errors)


def _read_warnings(output: Output) -> Reading:
    warnings = [
        Diagnostic(warning[2], each.file, each.line, warning[1])
        for each in located.read(output.lines(), warnings=True)
        if (warning := _WARNING.fullmatch(each.message))
    ]
    return Reading(warnings, passed=output.exit_code == 1 and any(map(_TOTAL.fullmatch, output.lines())))
