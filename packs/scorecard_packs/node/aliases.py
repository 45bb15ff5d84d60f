"""Import names that stand for something other than a package: path aliases and virtual modules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Any

import msgspec

from scorecard.errors import ScorecardError
from scorecard.resolving import Resolver, beside, joined, strings, table
from scorecard_packs.node.package import without_comments

_TRAILING_COMMA = re.compile(r'("(?:\\.|[^"\\])*")|,(?=\s*[}\]])')
_TSCONFIG = re.compile(r"[tj]sconfig[\w.-]*\.json")
_TOOL_SETTINGS = re.compile(
    r"(^|/)([\w.-]*\.conf(ig)?\.[\w.]+|\.babelrc[\w.]*|deno\.jsonc?|import[-_]?map\.json|(webpack|rollup|vite)[\w.-]*"
    r"|(\.storybook|\.vitepress|build|config|scripts|webpack)/[\w.-]+\.[cm]?[jt]s)$"
)
_RENAMES = re.compile(r'(?i)alias|moduleNameMapper|externals?\b|resolveId|virtual|remotes|"imports"')
_AMBIENT = re.compile(r"""^\s*declare\s+module\s+["']([^"']+)""", re.MULTILINE)


@dataclass(frozen=True)
class _Mapping:
    base: str | None = None
    paths: dict[str, Any] = field(default_factory=dict)
    paths_folder: str = ""


class Aliases:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._mappings = cache(self._read_folder)
        self.is_virtual = cache(self._is_virtual)

    def targets(self, file: str, module: str) -> list[str]:
        """Where the `paths` of the tsconfig files around a file send an import."""
        return [
            joined(mapping.paths_folder if mapping.base is None else mapping.base, target.replace("*", found[1]))
            for mapping in self._around(file)
            for pattern, targets in mapping.paths.items()
            if pattern != "*" and (found := _match(pattern, module))
            for target in strings(targets)
        ]

    def roots(self, file: str) -> Iterator[str]:
        """The folders in which any name is looked for, before it is taken for a package."""
        for mapping in self._around(file):
            base = mapping.paths_folder if mapping.base is None else mapping.base
            yield from (joined(base, target.replace("*", "")) for target in strings(mapping.paths.get("*")))
            if mapping.base is not None:
                yield mapping.base

    def _around(self, file: str) -> list[_Mapping]:
        return [mapping for folder in self._resolver.folders(beside(file)) for mapping in self._mappings(folder)]

    def _read_folder(self, folder: str) -> list[_Mapping]:
        names = sorted(path.name for path in (self._resolver.project.root / folder).glob("?sconfig*.json"))
        return [self._read(joined(folder, name), (), _Mapping()) for name in names if _TSCONFIG.fullmatch(name)]

    def _read(self, config: str, seen: tuple[str, ...], mapping: _Mapping) -> _Mapping:
        """`mapping`, overridden by what a tsconfig extends and then by its own settings."""
        settings = self._settings(config)
        for name in strings(settings.get("extends")):
            if (parent := self._locate(config, name)) and parent not in seen:
                mapping = self._read(parent, (*seen, config), mapping)
        options = table(settings, "compilerOptions")
        outermost = str(self._resolver.project.root / beside((*seen, config)[0]))
        base = options.get("baseUrl")
        if isinstance(base, str):
            mapping = _Mapping(beside(config, _expanded(base, outermost)), mapping.paths, mapping.paths_folder)
        if paths := table(options, "paths"):
            expanded = {key: [_expanded(each, outermost) for each in strings(paths[key])] for key in paths}
            mapping = _Mapping(mapping.base, expanded, beside(config))
        return mapping

    def _settings(self, config: str) -> dict[str, Any]:
        text = _TRAILING_COMMA.sub(r"\1", without_comments(self._resolver.text(config)))
        try:
            return table(msgspec.json.decode(text.strip() or "{}"))
        except msgspec.DecodeError as error:
            raise ScorecardError(f"{config} cannot be read: {error}. Correct the file.") from error

    def _locate(self, config: str, name: str) -> str | None:
        resolver = self._resolver
        spellings = (name, f"{name}.json", f"{name}/tsconfig.json")
        places = [beside(config, each) for each in spellings] if name.startswith(".") else []
        places += resolver.around(config, *(f"node_modules/{each}" for each in spellings))
        return next((place for place in places if resolver.text(place)), None)

    def _is_virtual(self, name: str, module: str) -> bool:
        """Whether a `declare module` or a bundler's settings provide it. Those are code, so a mention must do."""
        mention = rf"""["'`/^]{re.escape(name)}(?:["'`$(]|\\?/)|[\s{{,]{re.escape(name)}\s*:"""
        return any(fnmatchcase(module, each) for each in self._ambient) or bool(re.search(mention, self._tool_settings))

    @cached_property
    def _ambient(self) -> list[str]:
        files = (file for file in self._resolver.files if file.endswith(".d.ts"))
        return [name for file in files for name in _AMBIENT.findall(self._resolver.text(file)) if name != "*"]

    @cached_property
    def _tool_settings(self) -> str:
        texts = (self._resolver.text(file) for file in self._resolver.files if _TOOL_SETTINGS.search(file))
        without_imports = (re.sub(r"""(from|import|require\()\s*["'][^"']+""", "", text) for text in texts)
        return "\n".join(filter(_RENAMES.search, without_imports))


def _expanded(path: str, folder: str) -> str:
    return path.replace("${configDir}", folder)


def _match(pattern: str, module: str) -> re.Match[str] | None:
    """Group 1 is what the star stands for."""
    before, star, after = pattern.partition("*")
    if not module.startswith(before):
        return None
    return re.fullmatch(f"{re.escape(before)}({'.*' if star else ''}){re.escape(after)}", module)
