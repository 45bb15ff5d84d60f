"""Go's imports, against the standard library, the repository's modules, go.mod and go.sum."""

import os.path
import re
from collections.abc import Sequence
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Locate, Nothing, Project, Resolution
from scorecard.resolving import Resolver, absent, beside, joined, nowhere, undeclared
from scorecard_packs.go.modules import MODULE, hidden_from_go

_STANDARD = """
    C archive arena bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag
    fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort
    strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak
"""
_STANDARD_LIBRARY = frozenset(_STANDARD.split())
_REQUIRED = re.compile(r'^\s*(?:require\b[\s(]*)?"?([^\s"()]+)"?[ \t]+v\d', re.MULTILINE)
_NOT_REQUIRED = re.compile(r"//.*|^\s*(?:exclude|retract|replace)\s*\([^)]*\)", re.MULTILINE)
_CONSTRAINT = re.compile(r"^//(?:go:| \+)build (.*)", re.MULTILINE)


class GoImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._required = cache(lambda path: set(_REQUIRED.findall(_NOT_REQUIRED.sub("", self.text(path)))))

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        manifests = self.around(file.path, "go.mod")
        if not manifests:
            return Nothing("there is no go.mod")
        answer = self._resolve(found.module, manifests[0])
        if answer is None or hidden_from_go(file.path):
            return None
        constraint = " ".join(_CONSTRAINT.findall(self.text(file.path)))
        # `go mod tidy` passes over ignored files, and one for another release may use that release's library.
        return None if re.search(r"\bignore\b|go1\.|goexperiment", constraint) else answer

    def folders_of(self, _: FileFacts, found: Import) -> list[str]:
        """Where the package is, if it is in one of the repository's modules."""
        own = max((each for each in self._members if f"{found.module}/".startswith(f"{each}/")), key=len, default="")
        return self._folders(found.module, own) if own else []

    def _folders(self, module: str, own: str) -> list[str]:
        return [joined(folder, module[len(own) + 1 :]) for folder in self._members[own]]

    def _resolve(self, module: str, manifest: str) -> Resolution:
        parts = module.split("/")
        prefixes = ["/".join(parts[:end]) for end in range(len(parts), 0, -1)]
        if module.startswith(".") or not self._required(manifest).isdisjoint(prefixes):
            return None
        if own := next(filter(self._members.__contains__, prefixes), None):
            return self._own_package(module, own)
        if parts[0] in _STANDARD_LIBRARY:
            lacking = len(parts) > 1 and self._in_toolchain(module) is False
            return absent(module, "Go's standard library") if lacking else None
        return None if self._in_toolchain(module) else self._elsewhere(module, prefixes, manifest)

    def _own_package(self, module: str, own: str) -> Resolution:
        folders = self._folders(module, own)
        return None if any(self.exists(folder) or self.may_be_built(folder) for folder in folders) else absent(module)

    def _elsewhere(self, module: str, prefixes: list[str], manifest: str) -> Resolution:
        for lock in self.around(manifest, "go.sum", "go.work.sum", "vendor/modules.txt"):
            text = "\n" + self.text(lock).replace("\n# ", "\n").removeprefix("# ")
            if locked := next((prefix for prefix in prefixes if f"\n{prefix} v" in text), None):
                return undeclared(module, manifest, f"in {lock}", locked)
        return nowhere(module, manifest)

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        """The folders of each module in the repository, by its path."""
        members: dict[str, list[str]] = {}
        for manifest in {*self.named("go.mod"), *self.around("", "go.mod")}:
            if found := MODULE.search(self.text(manifest)):
                members.setdefault(found[1], []).append(beside(manifest))
        return members

    def _in_toolchain(self, module: str) -> bool | None:
        """None without a toolchain to look in."""
        return self.exists(f"{self._library}/{module}") if self._library else None

    @cached_property
    def _library(self) -> str | None:
        program = self.project.which("go")
        folder = beside(os.path.realpath(program), "../src") if program else ""
        return folder if program and self.exists(f"{folder}/fmt") else None


def locator(project: Project, neighbours: Sequence[str]) -> Locate:
    return GoImports(project, neighbours).folders_of
