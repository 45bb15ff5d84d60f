"""Syntax for plain JavaScript, and types where there is a tsconfig.json."""

import os.path
import re
from dataclasses import replace

import msgspec

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Missing, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.node.linters import read_tsc
from scorecard_packs.node.package import NODE, TYPESCRIPT_FILES, Package, without_comments

_REFERENCES = re.compile(r'"references"\s*:\s*\[(.*?)\]', re.DOTALL)
_NO_INPUTS = {"TS18002", "TS18003"}
_UNBUILT_REFERENCE = "TS6305"
_TSC_FOUND = (1, 2)


def plan_compile(project: Project) -> Plan:
    package = Package(project)
    commands = []
    if scripts := [name for name in project.sources if name.endswith((".js", ".mjs", ".cjs"))]:
        argv = ["node", "--experimental-vm-modules", "--no-warnings", str(package.helper("check-syntax.cjs"))]
        commands.append(replace(package.command(argv, _read_syntax), files=scripts, files_per_run=2000))
    if _uses_typescript(package):
        if missing := package.lacks("tsc", "typescript"):
            return missing
        commands += _type_checks(package)
    return [Step([NODE], commands)] if commands else Nothing("no plain JavaScript and no tsconfig.json")


def _uses_typescript(package: Package) -> bool:
    """A JavaScript project may keep a tsconfig.json only for its editors."""
    typed = any(name.endswith(TYPESCRIPT_FILES) and not name.endswith(".d.ts") for name in package.project.sources)
    return package.project.has("tsconfig.json") and (typed or "typescript" in package.dependencies)


def _read_syntax(output: Output) -> Reading:
    if output.exit_code:
        return Reading()
    checked, diagnostics = msgspec.json.decode(output.stdout.read_bytes(), type=tuple[int, list[Diagnostic]])
    return Reading(diagnostics, instead=None if checked else Nothing("the JavaScript here needs a bundler"))


def _type_checks(package: Package) -> list[Command]:
    project = package.project
    program = "vue-tsc" if package.installed("vue-tsc") else "tsc"
    configs = _with_references(project, "tsconfig.json", [])
    if len(configs) > 1 and program == "tsc" and package.installed("typescript/lib/typescript.js"):
        # tsc itself would want each referenced project built first.
        return [package.command(["node", str(package.helper("check-types.cjs")), *configs], _read_types)]
    # A project that is `incremental` or `composite` writes its build record even under --noEmit.
    options = ["--noEmit", "--pretty", "false", "--incremental", "--tsBuildInfoFile"]
    return [
        package.command(
            [program, "-p", config, *options, str(project.out / f"{n}.tsbuildinfo")], _read_types, _TSC_FOUND
        )
        for n, config in enumerate(configs)
    ]


def _with_references(project: Project, config: str, seen: list[str]) -> list[str]:
    """Adds a tsconfig to `seen`, with all that it refers to."""
    seen.append(config)
    references = _REFERENCES.search(without_comments(project.text(config)))
    for path in re.findall(r'"path"\s*:\s*"([^"]+)"', references[1] if references else ""):
        file = path if path.endswith(".json") else f"{path}/tsconfig.json"
        if (target := os.path.normpath(os.path.join(os.path.dirname(config), file))) not in seen:
            _with_references(project, target, seen)
    return seen


def _read_types(output: Output) -> Reading:
    diagnostics = list(dict.fromkeys(read_tsc(output.lines())))
    codes = {found.code for found in diagnostics}
    if codes and codes <= _NO_INPUTS:
        return Reading(instead=Nothing("tsconfig.json names no files"))
    if _UNBUILT_REFERENCE in codes:
        return Reading(instead=Missing("a referenced TypeScript project is not built", "Build it: npx tsc --build"))
    return Reading(diagnostics)
