"""The `lint` script; else the linters in the `test` script; else ESLint or Biome where one is configured."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorecard.formats.diagnostics import located
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Install, Missing, Nothing, Output, Plan, Project, Reading
from scorecard.text import without_colour
from scorecard_packs.node.linters import LINTERS, read_eslint, read_only, read_printed
from scorecard_packs.node.package import Package
from scorecard_packs.node.scripts import Unfolder
from scorecard_packs.node.shell import Call

_PACKAGES = {"biome": "@biomejs/biome", "markdownlint": "markdownlint-cli"}


@dataclass
class _Linters:
    package: Package
    calls: list[Call] = field(default_factory=list)
    missing: Missing | None = None

    def edit(self, call: Call, _: Sequence[str]) -> Call:
        if call.name in LINTERS:
            self.missing = self.missing or self.package.lacks(call.name, _PACKAGES.get(call.name, call.name))
        if call.name not in ("echo", "exit", "true", ":"):
            self.calls.append(call)
        return read_only(call, self.package.project.out / f"eslint-{len(self.calls)}.json")

    def read(self, output: Output) -> Reading:
        """Warnings count only where they are what failed the command, as with `--max-warnings`."""
        if output.exit_code == 0:
            return Reading()
        lines = [without_colour(line).rstrip() for line in output.lines()]
        return Reading(self._diagnostics(lines, False) or located.read(lines) or self._diagnostics(lines, True))

    def _diagnostics(self, lines: Sequence[str], warnings: bool) -> list[Diagnostic]:
        reports = sorted(self.package.project.out.glob("eslint-*.json"))
        return [
            *(found for report in reports for found in read_eslint(report, warnings)),
            *read_printed(lines, warnings),
        ]


def plan_lint(project: Project) -> Plan:
    package = Package(project)
    linters = _Linters(package)
    unfolder = Unfolder(package, linters.edit)
    parts = [unfolder.script("lint")] if "lint" in package.scripts else []
    lines = _further_lines(package, linters.calls)
    parts += [unfolder.line(line, []) for line in lines]
    if not linters.calls:
        return Nothing("no lint script, and no ESLint or Biome configuration")
    by_hand = [f"{package.manager} run lint"] * (len(parts) - len(lines)) + [f"npx {line}" for line in lines]
    command = Command([" && ".join(parts)], linters.read, by_hand=" && ".join(by_hand))
    return unfolder.unsafe or linters.missing or package.script_steps(command)


def linter_installs(project: Project) -> list[Install]:
    """The linter that is configured but not declared. Where there is none, Biome: it needs no plugin."""
    package = Package(project)
    if "lint" in package.scripts or _in_test_script(package):
        return []
    name = "eslint" if "eslint" in "".join(_configured(package)) else _PACKAGES["biome"]
    if name in package.dependencies and _configured(package):
        return []
    return [Install(name, package.adding(name), {} if _configured(package) else {"biome.json": "{}\n"})]


def _further_lines(package: Package, planned: Sequence[Call]) -> list[str]:
    """The test stage leaves linters out, so any that only the `test` script names run here."""
    others = [str(call) for call in _in_test_script(package) if call not in planned]
    return others if others or planned else _configured(package)


def _in_test_script(package: Package) -> list[Call]:
    linters = _Linters(package)
    Unfolder(package, linters.edit).script("test")
    return [call for call in linters.calls if call.name in LINTERS]


def _configured(package: Package) -> list[str]:
    project = package.project
    if project.matching("eslint.config.*"):
        return ["eslint ."]
    if project.matching(".eslintrc", ".eslintrc.*") or "eslintConfig" in package.manifest:
        typed = any("typescript" in name and "eslint" in name for name in package.dependencies)
        return ["env ESLINT_USE_FLAT_CONFIG=false eslint ." + (" --ext .js,.jsx,.ts,.tsx" if typed else "")]
    return ["biome lint ."] if project.has("biome.json", "biome.jsonc") else []
