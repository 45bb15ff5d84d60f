"""Rust's paths, against the crate's own names, Cargo.toml and Cargo.lock."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from scorecard.facts import FileFacts, Import
from scorecard.pack import Nothing, Project, Resolution
from scorecard.resolving import Resolver, beside, nowhere, plain, shortens, table, undeclared

_BUILT_IN = re.compile(
    r"std|core|alloc|proc_macro|test|self|super|crate|bool|char|str|[iuf](\d+|size)|clippy|rustfmt|diagnostic|rustc_\w+"
    r"|r#.*|\$.*|_*[A-Z].*|"
)
"""The standard crates, primitive types and tools' attributes. A capital starts a type."""
_GROUPS = ("dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies")
_AFFIX = re.compile(r"^(?:rust|lib|rs|new)[-_]?|[-_](?:rs|rust|lib|fork|preview|ng)$")
_CRATE_NAME = re.compile(r'^\[(?:package|lib)\](?:(?!\n\[).)*?^name\s*=\s*"(.+?)"', re.MULTILINE | re.DOTALL)
_DEFINED = re.compile(r"\b(?:mod|as|struct|enum|type|union|trait)\s+([a-z_]\w*)")
_USE = re.compile(r"\buse\s*(?:(?:::)?\w+::|(?=\{))([^;]+;)")
_MACRO_HEAD = re.compile(r"^[\w:]+!\s*[({]\s*(?:#\[.*\]\s*|//.*\s*)*([\w ,]+)", re.MULTILINE)
"""The first words given to a macro at a file's top level, of which it may make a module: `table! { users ...`."""


class RustImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._declared = cache(self._read_declared)
        self._own_names = cache(self._read_own_names)
        self._judged = cache(self._judge)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        manifests = self.around(file.path, "Cargo.toml")
        if not manifests:
            return Nothing("there is no Cargo.toml")
        name = found.module.partition("::")[0]
        if _BUILT_IN.fullmatch(name) or name in file.namespaces or plain(name) in self._declared(manifests[0]):
            return None
        if any(other.module.endswith(f"::{name}") and not other.inline for other in file.imports):
            return None
        answer = self._judged(name, manifests[0])
        return None if answer and self._may_be_in_scope(file, found, name) else answer

    def _may_be_in_scope(self, file: FileFacts, found: Import, name: str) -> bool:
        """By a wildcard, from included code, or as a word in the attributes of some macro."""
        text = self.text(file.path)
        if re.search(r"\binclude(_proto)?!", text):
            return True
        return found.inline and (_has_wildcard(file) or not re.search(rf"(?<!#\[)\b{re.escape(name)}\s*::", text))

    def _judge(self, name: str, manifest: str) -> Resolution:
        if "package" not in self.toml(manifest) or plain(name) in self._members or name in self._own_names(manifest):
            return None
        return None if name in self._library_names(manifest) else self._elsewhere(name, manifest)

    def _elsewhere(self, name: str, manifest: str) -> Resolution:
        for lock in self.around(manifest, "Cargo.lock"):
            for package in re.findall(r'^name = "(.+)"', self.text(lock), re.MULTILINE):
                if plain(package) == plain(name):
                    return undeclared(name, manifest, f"in {lock}", package)
        for outer in self.around(manifest, "Cargo.toml"):
            if plain(name) in map(plain, table(self.toml(outer), "workspace", "dependencies")):
                return undeclared(name, manifest, "among the workspace's dependencies")
        # Without its sources, a crate's name must do: kamadak-exif is imported as exif.
        return None if any(shortens(name, each) for each in self._dependencies(manifest)) else nowhere(name, manifest)

    def _dependencies(self, manifest: str) -> dict[str, Any]:
        settings = self.toml(manifest)
        tables = [settings, *table(settings, "target").values()]
        return {name: source for each in tables for group in _GROUPS for name, source in table(each, group).items()}

    def _read_declared(self, manifest: str) -> set[str]:
        names = self._dependencies(manifest)
        bare = (_AFFIX.sub("", name) for name in names)
        return {*map(plain, [*names, *bare]), *self._crate_names(manifest)}

    def _crate_names(self, manifest: str) -> set[str]:
        return {plain(str(table(self.toml(manifest), key).get("name", ""))) for key in ("package", "lib")}

    @cached_property
    def _members(self) -> set[str]:
        texts = map(self.text, self.named("Cargo.toml"))
        return {plain(name) for text in texts for name in _CRATE_NAME.findall(text)}

    def _read_own_names(self, manifest: str) -> set[str]:
        """What any file of the package defines or brings in, since a wildcard can carry it to another."""
        prefix = manifest.removesuffix("Cargo.toml")
        files = (file for file in self.project.files if file.endswith(".rs") and file.startswith(prefix))
        code = "\n".join(map(self.text, files))
        brought = re.findall(r"(\w+)\s*(?:[;,}]|::\{\s*self)", " ".join(_USE.findall(code)))
        return {*_DEFINED.findall(code), *brought, *re.findall(r"\w+", " ".join(_MACRO_HEAD.findall(code)))}

    def _library_names(self, manifest: str) -> Iterator[str]:
        """A dependency's library may go by another name, which only its own manifest gives."""
        home = Path(self.project.env.get("CARGO_HOME") or f"{self.project.env.get('HOME')}/.cargo")
        for name, source in self._dependencies(manifest).items():
            local = [beside(manifest, str(source["path"]), "Cargo.toml")] if "path" in table(source) else []
            for path in local or map(str, home.glob(f"registry/src/*/{name}-[0-9]*/Cargo.toml")):
                yield str(table(self.toml(path), "lib").get("name"))


def _has_wildcard(file: FileFacts) -> bool:
    """Another crate's wildcard may bring in any module, also by way of a prelude."""
    return any(found.names and found.module != "super" for found in file.imports)
