"""A project's modules, and how the `go` command is run on them."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scorecard.formats.diagnostics import located
from scorecard.pack import Command, Folder, Missing, Project, Reader, Reading, Tool

GO = Tool("go", ("go", "version"), "see https://go.dev/doc/install")
TO_ADD_IT = "; to add it:"
"""Leads from a message to the `go get` command on its next line."""

MODULE = re.compile(r'^\s*module\s+\(?\s*["`]?([^\s"`)]+)', re.MULTILINE)
_USE = re.compile(r"^\s*use\s*(?:\(([^)]*)\)|(.*))", re.MULTILINE)
_NOT_INSTALLED = {
    r"requires go >= |toolchain not available": Missing(
        "the module needs a newer Go", "Install the version that go.mod names."
    ),
    r"missing go\.sum entry|updates to go\.(mod|sum) needed": Missing(
        "go.mod and go.sum do not list every dependency", "Run: go mod tidy"
    ),
    r"inconsistent vendoring": Missing("vendor/ does not match go.mod", "Run: go mod vendor"),
    r'lookup disabled by GOPROXY|: Get "|reading (https?|file)://|unrecognized import path|git ls-remote': Missing(
        "a module that it needs cannot be downloaded", "Run: go mod download"
    ),
    r'C compiler "\S+" not found': Missing("cgo needs a C compiler", "Install gcc or clang."),
}


@dataclass(frozen=True)
class Build:
    """The modules that one `go` command handles: those of a workspace, or a single one."""

    folder: str
    """Where the command runs."""
    modules: Mapping[str, str]
    """Each module's path, by its folder."""
    env: Mapping[str, str]

    @property
    def patterns(self) -> list[str]:
        folders = (posixpath.relpath(folder, self.folder) for folder in self.modules)
        return ["./..." if folder == "." else f"./{folder}/..." for folder in folders]

    def command(self, *argv: str, read: Reader) -> Command:
        return Command([*argv, *self.patterns], read, found=(1, 2), env=self.env, cwd=self.folder)

    def go(self, *args: str, read: Reader) -> Command:
        return self.command("go", *args, read=read)

    def locate(self, import_path: str) -> str | None:
        """Where a package or a file of these modules is, from the project's root."""
        for folder, module in sorted(self.modules.items(), key=lambda item: -len(item[1])):
            if f"{import_path}/".startswith(f"{module}/"):
                return posixpath.normpath(folder + import_path.removeprefix(module))
        return None


def builds(project: Project) -> list[Build]:
    """The root's module or workspace, then each other module that holds shipped code."""
    env = _read_only(project)
    folders = module_folders(project)
    members = [folder for folder in _members_in_use(project) if folder in folders]
    shipped = {"."} | {owner(source, folders) for source in project.sources if not hidden_from_go(source)}
    found = [Build(".", _module_paths(project, members), env)] if members else []
    for folder in sorted(shipped.intersection(folders).difference(members)):
        # Inside a workspace, `go` refuses a module that the workspace does not list.
        alone = {"GOWORK": "off"} if members else {}
        found.append(Build(folder, _module_paths(project, [folder]), env | alone))
    return found


def module_folders(project: Project) -> set[str]:
    return {posixpath.dirname(file) or "." for file in project.matching("go.mod", "*/go.mod")}


def owner(file: str, folders: Iterable[str]) -> str:
    """The folder of the innermost module around a file."""
    return max((folder for folder in folders if file.startswith(f"{folder}/")), key=len, default=".")


def read_errors(lines: Sequence[str], exit_code: int) -> Reading:
    """What the `go` command said about code that it could not load or compile."""
    if exit_code == 0:
        return Reading()
    text = "\n".join(lines)
    for pattern, missing in _NOT_INSTALLED.items():
        if re.search(pattern, text):
            return Reading(instead=missing)
    # Indented lines continue the message above them.
    found = located.read(line.removesuffix(TO_ADD_IT) for line in lines if not line.startswith(("\t", " ")))
    return Reading(diagnostics=[error for error in found if error.message != "too many errors"])


def hidden_from_go(file: str) -> bool:
    return any(part.startswith(("_", ".")) or part == "testdata" for part in file.split("/"))


def _read_only(project: Project) -> dict[str, str]:
    """Undoes `-mod=mod`, the one setting under which a build edits go.mod and go.sum."""
    flags = project.ask("go", "env", "GOFLAGS") or ""
    return {"GOFLAGS": flags.strip().replace("-mod=mod", "-mod=readonly")} if "-mod=mod" in flags else {}


def _members_in_use(project: Project) -> list[str]:
    if not project.has("go.work") or (project.ask("go", "env", "GOWORK") or "").strip() == "off":
        return []
    return workspace_members(project)


def workspace_members(project: Folder) -> list[str]:
    uses = _USE.findall(re.sub(r"//.*", "", project.text("go.work")))
    entries = (line.strip().strip('"`') for block, single in uses for line in (block or single).splitlines())
    return [posixpath.relpath(project.root / entry, project.root) for entry in entries if entry]


def _module_paths(project: Project, folders: Iterable[str]) -> dict[str, str]:
    declared = {folder: MODULE.search(project.text(f"{folder}/go.mod")) for folder in folders}
    return {folder: match[1] if match else "" for folder, match in declared.items()}
