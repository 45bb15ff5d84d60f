"""What package.json declares, what is installed, and how to start a command as its package manager would."""

import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from scorecard.pack import Command, Missing, Output, Project, Reading, Step, Tool
from scorecard.resolving import strings

NODE = Tool("node", ("node", "--version"), "https://nodejs.org/en/download")
TYPESCRIPT_FILES = (".ts", ".tsx", ".mts", ".cts")

_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_LOCKFILES = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "package-lock.json": "npm"}
_NEVER_DOWNLOAD = {
    "COREPACK_ENABLE_NETWORK": "0",
    "COREPACK_ENABLE_AUTO_PIN": "0",
    "YARN_ENABLE_NETWORK": "0",
    "npm_config_manage_package_manager_versions": "false",
    "npm_config_update_notifier": "false",
    "npm_config_verify_deps_before_run": "false",
    "npm_config_yes": "false",
    "pnpm_config_pm_on_fail": "ignore",
    "pnpm_config_verify_deps_before_run": "false",
}
_NOT_FOUND = re.compile(r"(?i)(?:cannot|could not|failed to) (?:find|resolve|load)")
_UNRESOLVED = re.compile(
    r"(?:Cannot find (?:module|package|dependency|type definition file for)|Failed to (?:resolve import|load url)"
    r"|Could not find a declaration file for module|couldn't find the (?:plugin|config)|Preset|File) "
    r"""['"]?(?P<name>(?:@[\w.-]+/)?[\w.-]+)"""
)


class Package:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.manifest = project.json("package.json")
        self.scripts = {name: line for name, line in table(self.manifest, "scripts").items() if isinstance(line, str)}
        self.dependencies = {*table(self.manifest, "dependencies"), *table(self.manifest, "devDependencies")}

    def _around(self, name: str) -> Iterator[Path]:
        """Workspaces keep their packages and their lockfile in a folder above."""
        paths = (folder / name for folder in (self.project.root, *self.project.root.parents))
        return (path for path in paths if path.exists())

    @cached_property
    def manager(self) -> str:
        declared = str(self.manifest.get("packageManager")).partition("@")[0]
        if declared in _LOCKFILES.values():
            return declared
        nearest = max((path for name in _LOCKFILES for path in self._around(name)), key=_depth, default=None)
        return _LOCKFILES[nearest.name] if nearest else "npm"

    @cached_property
    def _plug_and_play(self) -> bool:
        """Yarn can install with no node_modules, and then only Yarn can start the tools."""
        return any(self._around(".pnp.cjs"))

    def installed(self, name: str) -> bool:
        return any(self._around(f"node_modules/{name}")) or (self._plug_and_play and name in self.dependencies)

    def local_program(self, name: str) -> Path | None:
        return next(self._around(f"node_modules/.bin/{name}"), None)

    def lacks(self, program: str, package: str) -> Missing | None:
        """A global copy never stands in for a version that the project asks for."""
        if self.local_program(program) or self._plug_and_play:
            return None
        if package in self.dependencies:
            return self._not_installed(package)
        return None if self.project.which(program) else self.undeclared(package)

    def undeclared(self, package: str) -> Missing:
        return Missing(f"{package} is not installed", f"Install it: {' '.join(self.adding(package))}")

    def adding(self, package: str) -> list[str]:
        return [self.manager, "install" if self.manager == "npm" else "add", "-D", package]

    def _not_installed(self, name: str) -> Missing:
        return Missing(f"the dependency {name} is not installed", f"Install the dependencies: {self.manager} install")

    def blame_dependencies(self, output: Output) -> Missing | None:
        """Set when a command failed for want of a package that is declared but not installed."""
        absent = sorted(name for name in self.dependencies if not self.installed(name)) if output.exit_code else []
        if not absent:
            return None
        text = "\n".join(output.lines())
        named = {name for match in _UNRESOLVED.finditer(text) for name in (match["name"], f"@types/{match['name']}")}
        if culprits := named.intersection(absent):
            return self._not_installed(min(culprits))
        return self._not_installed(absent[0]) if output.exit_code == 127 or "@types/node" in text else None

    def _blame_unbuilt(self, output: Output) -> Missing | None:
        """Set when a command failed to import another package of the workspace, which has yet to be built."""
        unbuilt = [name for name in sorted(self.dependencies) if self._is_unbuilt(name)] if output.exit_code else []
        complaints = "\n".join(filter(_NOT_FOUND.search, output.lines())) if unbuilt else ""
        for name in unbuilt:
            if re.search(rf"""["'/]{re.escape(name)}["'/]""", complaints):
                fix = f"Build the workspace first, as `{self.manager} run build` does at its root or in that package."
                return Missing(f"the workspace package {name} is not built", fix)
        return None

    def _is_unbuilt(self, name: str) -> bool:
        link = next(self._around(f"node_modules/{name}"), None)
        if link is None or "node_modules" in link.resolve().parts:
            return False
        manifest = self.project.json(str(link / "package.json"))
        entries = [entry for entry in strings([manifest.get("main"), manifest.get("exports")]) if entry.endswith("js")]
        is_built = any("*" in entry or (link / entry).exists() for entry in entries)
        return bool(entries) and not is_built and "build" in table(manifest, "scripts")

    def helper(self, name: str) -> Path:
        """Puts one of the pack's scripts where the command can read it, in a container too."""
        folder = self.project.out / "node_modules"  # Vite refuses files outside the project, unless they are packages
        folder.mkdir(exist_ok=True)
        return Path(shutil.copy(Path(__file__).parent / "helpers" / name, folder))

    def command(self, argv: list[str], read: Callable[[Output], Reading], found: tuple[int, ...] = (1,)) -> Command:
        """Runs `argv`, which starts with `node` or with a program that the project installed."""
        start = ["yarn", argv[0]] if self._plug_and_play else [str(self.local_program(argv[0]) or argv[0])]
        return Command([*start, *argv[1:]], self._reader(read), found, _NEVER_DOWNLOAD)

    def script_steps(self, command: Command, **step: Any) -> list[Step]:
        """Runs a command, whose one argument is a shell line, in the environment that scripts get.

        npm can stand in for the project's own manager wherever there is a node_modules.
        """
        command = replace(command, read=self._reader(command.read), env=_NEVER_DOWNLOAD)
        steps = []
        for manager in dict.fromkeys([self.manager, "yarn" if self._plug_and_play else "npm"]):
            settings = [f"{name}={value}" for name, value in _NEVER_DOWNLOAD.items() if manager != "npm"]
            probe = ("env", *settings, manager, "--version")
            tool = Tool(manager, probe, NODE.install if manager == "npm" else f"npm install -g {manager}")
            argv = self._in_script_environment(manager, *command.argv)
            steps.append(Step([NODE, tool], [replace(command, argv=argv)], **step))
        return steps

    def _in_script_environment(self, manager: str, line: str) -> list[str]:
        if manager != "npm":
            return [manager, "exec", "--", "sh", "-c", line]
        if "env" in self.scripts:
            return ["npm", "exec", "--call", line]
        return ["npm", "run", "--silent", "env", "--", "sh", "-c", line]  # `npm exec` first scans node_modules

    def _reader(self, read: Callable[[Output], Reading]) -> Callable[[Output], Reading]:
        def reader(output: Output) -> Reading:
            missing = self.blame_dependencies(output) or self._blame_unbuilt(output)
            return Reading(instead=missing) if missing else read(output)

        return reader


def table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def without_comments(jsonc: str) -> str:
    return _STRING_OR_COMMENT.sub(r"\1", jsonc)


def _depth(path: Path) -> int:
    return len(path.parts)
