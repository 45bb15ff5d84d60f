"""The project's own file that a Rust path leads to."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Project
from scorecard.resolving import Resolver, beside, joined, strings, table

_OWNERS = ("mod.rs", "lib.rs", "main.rs")
_TARGET_FOLDERS = ("tests", "bin", "examples", "benches")
_INLINE_MODULE = re.compile(r"^(?:pub\S* )?mod \w+ \{$.*?^\}", re.MULTILINE | re.DOTALL)


class RustLocator(Resolver):
    """A module is known by the folder that its submodules would be in."""

    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._file_of = cache(self._find_file)
        self._inline = cache(self._find_inline)

    def __call__(self, file: FileFacts, found: Import) -> Sequence[str]:
        parts = found.module.split("::")
        if parts[0] == "super" and any(found.line in lines for lines in self._inline(file.path)):
            parts[0] = "self"
        module = self._start(file.path, parts[0])
        if module is None:
            return []
        for part in parts[1:]:
            inner = joined(module, ".." if part == "super" else part.removeprefix("r#"))
            if not self._file_of(inner):
                break
            module = inner
        return [target] if (target := self._file_of(module)) else []

    def _start(self, file: str, name: str) -> str | None:
        folder = beside(file)
        is_root = file.rpartition("/")[2] in _OWNERS or folder.rpartition("/")[2] in _TARGET_FOLDERS
        own = folder if is_root else file.removesuffix(".rs")
        if name == "crate":
            return next(map(beside, self.around(file, "lib.rs", "main.rs")), folder)
        if name in ("self", "super"):
            return own if name == "self" else joined(own, "..")
        return joined(own, name) if self._file_of(joined(own, name)) else self._crates.get(name)

    def _find_file(self, module: str) -> str | None:
        candidates = (f"{module}.rs", *(joined(module, owner) for owner in _OWNERS))
        return next(filter(self.files.__contains__, candidates), None)

    def _find_inline(self, file: str) -> list[range]:
        """The lines of each `mod x { ... }`, in which `super` is the file itself."""
        text = self.text(file).replace("\r\n", "\n")
        spans = (found.span() for found in _INLINE_MODULE.finditer(text))
        return [range(text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 2) for start, end in spans]

    @cached_property
    def _crates(self) -> dict[str, str]:
        crates = {}
        for manifest in self.named("Cargo.toml"):
            library, package = (table(self.toml(manifest), key) for key in ("lib", "package"))
            for name in strings(library.get("name") or package.get("name")):
                crates[name.replace("-", "_")] = beside(beside(manifest, str(library.get("path", "src/lib.rs"))))
        return crates
