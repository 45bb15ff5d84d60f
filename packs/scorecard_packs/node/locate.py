"""The project's own file that a JavaScript or TypeScript import loads."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Project
from scorecard.resolving import Resolver, beside, joined, strings, table
from scorecard_packs.node.aliases import Aliases

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".d.ts")
_OUTPUT = re.compile(r"(^|/)(?:dist|build|out|lib)(?:/(?:esm|cjs|types))?(?=/|$)")
_NAME = re.compile(r'"name"\s*:\s*"([^"]+)"')
_PACKAGE = re.compile(r"((?:@[^/]+/)?[^/]*)/?(.*)", re.DOTALL)


class NodeLocator(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._aliases = Aliases(self)
        self._located = cache(self._locate)
        self._file_at = cache(self._find_file)

    def __call__(self, file: FileFacts, found: Import) -> Sequence[str]:
        # Files of one folder get the same answers.
        return self._located(beside(file.path, "_"), found.module.partition("?")[0])

    def _locate(self, file: str, module: str) -> Sequence[str]:
        paths = [beside(file, module)] if module.startswith(".") else self._bare(file, module)
        target = next(filter(None, map(self._file_at, paths)), None)
        return [target] if target else []

    def _bare(self, file: str, module: str) -> Iterator[str]:
        """Where it may be: by an alias, under a root, or in a package of the workspace."""
        yield from self._aliases.targets(file, module)
        yield from (joined(root, module) for root in self._aliases.roots(file))
        for manifest in self.around(file, "package.json")[:1]:
            yield from self._mapped(manifest, "imports", module)
            if module.startswith(("@/", "~/")):  # Frameworks set these up themselves.
                yield from (beside(manifest, folder, module[2:]) for folder in ("src", "."))
        name, inside = _PACKAGE.findall(module)[0]
        if member := self._members.get(name):
            yield from self._mapped(member, "exports", f"./{inside}".rstrip("/"))
            yield from (beside(member, folder, inside) for folder in (".", "src"))

    def _mapped(self, manifest: str, section: str, key: str) -> Iterator[str]:
        for pattern, targets in table(self.json(manifest), section).items():
            if found := re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)"), key):
                yield from (
                    beside(manifest, target.replace("*", "".join(found.groups()))) for target in strings(targets)
                )

    def _find_file(self, path: str) -> str | None:
        """Build output stands for its source, and a package's folder for its entry point."""
        manifest = joined(path, "package.json")
        settings = self.json(manifest) if manifest in self.files else {}
        entries = strings([settings.get(key) for key in ("source", "main", "module", "exports")])
        paths = [*(joined(path, entry) for entry in entries), path, *[joined(path, "src")] * bool(settings)]
        spellings = (spelling for each in paths for spelling in _spellings(each))
        return next(filter(self.files.__contains__, spellings), None)

    @cached_property
    def _members(self) -> dict[str, str]:
        return {name: path for path in self.named("package.json") for name in _NAME.findall(self.text(path))[:1]}


def _spellings(path: str) -> Iterator[str]:
    """TypeScript imports `a.ts` as `a.js`."""
    for place in dict.fromkeys([path, _OUTPUT.sub(r"\1src", path)]):
        stem = re.sub(r"\.[cm]?jsx?$", "", place)
        yield place
        yield from (start + ending for start in (stem, joined(place, "index")) for ending in _ENDINGS)
