"""JavaScript's and TypeScript's imports, against the project's files, package.json, the lock file and node_modules."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Nothing, Project, Resolution, Unresolved
from scorecard.resolving import Resolver, absent, beside, joined, nowhere, strings, table, undeclared
from scorecard_packs.node.aliases import Aliases

_BUILT_IN = """
    assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
    fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
    string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
"""
_STANDARD_LIBRARY = frozenset(_BUILT_IN.split())
_ONLY_WITH_PREFIX = ("test", "sqlite", "sea", "quic", "ffi", "vfs")
_GROUPS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies", "peerDependenciesMeta")
_RENAMING_KEYS = ("imports", "alias", "browser", "_moduleAliases")
_LOCKS = ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock")
_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".d.ts", ".node", ".coffee")
_NOT_A_NAME = re.compile(r"[\w+.-]+:|[/~$%_]|.*!")
"""An address, a path on the server, a loader, or a name that only a framework or Node itself can give."""
_BENCHMARK = re.compile(r"(^|[/._-])bench(es|marks?)?[/._]")
_FROM_A_HOST = ("bun", "k6", "meteor", "pnpapi", "vscode", "atom")
_FROM_A_FRAMEWORK = {
    "@docusaurus/core": ("@docusaurus/*", "@generated/*", "@site/*", "@theme*"),
    "docusaurus": ("react",),
    "ember-source": ("@ember/*", "@glimmer/*", "ember", "rsvp"),
    "expo": ("@expo/vector-icons",),
    "gatsby": ("@reach/router",),
    "jest": ("@jest/globals",),
    "next": ("server-only", "client-only", "styled-jsx"),
    "nitropack": ("#*", "@", "@@/*", "h3"),
    "nuxt": ("#*", "@", "@@/*", "h3", "vue", "vue-router"),
    "@vue/cli-service": ("@",),
    "vitepress": ("@theme*", "@siteData", "vue"),
}


class NodeImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._aliases = Aliases(self)
        self._sources = frozenset(project.sources)
        self._declared = cache(self._read_declared)
        self._given = cache(self._read_given)
        self._elsewhere = cache(self._find_elsewhere)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        path, module = file.path, found.module.partition("?")[0]
        if not (manifests := self.around(path, "package.json")):
            return Nothing("there is no package.json")
        # Declarations hold only types, and a scaffold's files are completed when it is copied.
        if path.endswith((".d.ts", ".d.mts", ".d.cts")) or re.search(r"(^|/)templates?[/-]", manifests[0]):
            return None
        if module.startswith("node:"):
            name = module.removeprefix("node:").partition("/")[0]
            return None if name in _STANDARD_LIBRARY or name in _ONLY_WITH_PREFIX else absent(module, "Node.js")
        answer = self._own_file(module, beside(path, module)) if module.startswith(".") else self._bare(path, module)
        return None if answer and self._is_mocked(path, module) else answer

    def _is_mocked(self, file: str, module: str) -> bool:
        return bool(re.search(rf"""[mM]ock\(\s*["']{re.escape(module)}["']""", self.text(file)))

    def _own_file(self, module: str, *targets: str) -> Resolution:
        if any(map(self._is_file, targets)) or any(self.may_be_built(target, ".js", ".ts") for target in targets):
            return None
        return None if re.search(r"/[$+]types", module) else absent(module)  # Routers generate those.

    def _is_file(self, path: str) -> bool:
        """TypeScript imports `a.ts` as `a.js`, and React Native imports `a.ios.js` as `a`."""
        stem = re.sub(r"\.[cm]?jsx?$", "", path)
        return stem in self._stems or self.exists(path) or any(self.exists(stem + ending) for ending in _ENDINGS)

    @cached_property
    def _stems(self) -> set[str]:
        stems = {posixpath.splitext(file)[0] for file in self.files}
        return stems | {re.sub(r"\.(ios|android|native|web|d)$", "", stem) for stem in stems}

    def _bare(self, file: str, module: str) -> Resolution:
        name = _package_of(module)
        manifests = self._manifests(file)
        if name in _STANDARD_LIBRARY or any(name in self._declared(manifest) for manifest in manifests):
            return None
        if self._is_supplied(module, name, file):
            return None
        if targets := self._aliases.targets(file, module):
            return self._own_file(module, *targets)
        if _NOT_A_NAME.match(module) or self._is_under_a_root(module, file, manifests[0]):
            return None
        answer = absent(module) if name == "@" else self._elsewhere(name, manifests[0])
        is_package = isinstance(answer, Unresolved) and answer.exists
        return answer if is_package or not self._may_be_an_alias(module, file) else None

    def _may_be_an_alias(self, module: str, file: str) -> bool:
        """Whether it ends another file's path, as `@ui/Button` does `src/ui/Button.tsx`. Some tool may map it there."""
        tail = "/" + re.sub(r"^[@#]/?|\.[cm]?[jt]sx?$", "", module)
        if "/" not in module and module[0] not in "@#":  # Files are often named after the package that they wrap.
            tail = f"/src{tail}"
        others = self._stems - {posixpath.splitext(file)[0]}
        return any(f"/{path}".endswith((tail, f"{tail}/index")) for path in (*others, *self.files))

    def _is_supplied(self, module: str, name: str, file: str) -> bool:
        """By the runtime, the workspace, a framework or a bundler."""
        patterns = (pattern for path in self.around(file, "package.json") for pattern in self._given(path))
        return (
            name in _FROM_A_HOST
            or any(fnmatchcase(module, pattern) or fnmatchcase(name, pattern) for pattern in patterns)
            or name in self._members
            or self._aliases.is_virtual(name, module)
        )

    def _is_under_a_root(self, module: str, file: str, manifest: str) -> bool:
        """Many tools also look for a path such as `src/a` from the package's folder."""
        roots = [*self._aliases.roots(file), *([beside(manifest)] if "/" in module else [])]
        return any(self._is_file(joined(root, module)) for root in roots)

    def _manifests(self, file: str) -> list[str]:
        """Those that speak for a file, nearest first. A published package takes none of the workspace's with it."""
        chain = self.around(file, "package.json")
        for index, path in enumerate(chain):
            manifest = self.json(path)
            if "name" in manifest and not manifest.get("private") and self._is_published(file):
                return chain[: index + 1]
        return chain

    def _is_published(self, file: str) -> bool:
        """Tests, build scripts and benchmarks run only in a checkout, where the workspace's packages are installed."""
        return file in self._sources and not _BENCHMARK.search(file)

    def _read_declared(self, path: str) -> set[str]:
        manifest = self.json(path)
        names = {name for group in _GROUPS for name in table(manifest, group)}
        typed = (name.removeprefix("@types/") for name in names if name.startswith("@types/"))
        # Some packages, such as estree and aws-lambda, are imported for types alone.
        return names | {"@" + name.replace("__", "/") if "__" in name else name for name in typed}

    def _read_given(self, path: str) -> list[str]:
        """Patterns for the names that a package.json maps, or that a framework in it provides."""
        manifest = self.json(path)
        mapped = [key for section in _RENAMING_KEYS for key in table(manifest, section)]
        mocked = [re.split(r"[/($\\]", key.lstrip("^"))[0] for key in table(manifest, "jest", "moduleNameMapper")]
        provided = [each for framework in self._declared(path) for each in _FROM_A_FRAMEWORK.get(framework, ())]
        return [*strings(manifest.get("name")), *mapped, *mocked, *(f"{each}/*" for each in mocked), *provided]

    @cached_property
    def _members(self) -> set[str]:
        texts = map(self.text, self.named("package.json"))
        return {found[1] for text in texts if (found := re.search(r'"name"\s*:\s*"([^"]+)"', text))}

    def _find_elsewhere(self, name: str, manifest: str) -> Resolution:
        if self.around(manifest, f"node_modules/{name}", f"node_modules/.pnpm/node_modules/{name}"):
            return undeclared(name, manifest, "installed")
        entry = re.compile(rf"""(?:node_modules/|^ *["']?/?){re.escape(name)}(?:"?: *[{{\[\n]|@|/\d)""", re.MULTILINE)
        for lock in self.around(manifest, *_LOCKS):
            if name in self.text(lock) and entry.search(self.text(lock)):
                return undeclared(name, manifest, f"in {lock}")
        other = next((path for path in self.named("package.json") if f'"{name}":' in self.text(path)), None)
        if other and name in self._declared(other):
            return undeclared(name, manifest, f"in {other}")
        return nowhere(name, manifest)


def _package_of(module: str) -> str:
    first, *rest = module.split("/")
    return f"{first}/{rest[0]}" if first.startswith("@") and first != "@" and rest else first
