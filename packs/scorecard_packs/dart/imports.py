"""Dart's imports, against the SDK, the project's files, pubspec.yaml and what `pub get` resolved."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import yaml

from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts, Import
from scorecard.pack import Nothing, Project, Resolution
from scorecard.resolving import Resolver, absent, beside, nowhere, table, undeclared
from scorecard_packs.dart.locate import PACKAGE_NAME

_SDK = re.compile(
    r"async|cli|collection|concurrent|convert|core|developer|ffi|html|indexed_db|io|isolate|js(_\w+)?|math|mirrors"
    r"|nativewrappers|svg|typed_data|ui(_web)?|vmservice\w*|web_(audio|gl|sql)|_\w+"
)
_GROUPS = ("dependencies", "dev_dependencies", "dependency_overrides")
_GENERATED = re.compile(r"\.\w+\.dart$|l10n|localizations|firebase_options")
"""`a.g.dart` and the like come from build_runner, and the others from Flutter's tools."""


class DartImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._pubspec = cache(self._read_pubspec)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        manifests = self.around(file.path, "pubspec.yaml")
        if not manifests:
            return Nothing("there is no pubspec.yaml")
        scheme, colon, path = found.module.partition(":")
        if not colon:
            # Under lib/, too many `..` stop at the package's top.
            tail = re.sub(r"^(\.\./|/)+", "", found.module)
            return self._own_file(found.module, beside(file.path, found.module), beside(manifests[0], "lib", tail))
        if scheme == "dart":
            return None if _SDK.fullmatch(path) else absent(found.module, "the Dart SDK")
        return self._package(found.module, path, manifests[0]) if scheme == "package" else None

    def _own_file(self, module: str, *paths: str) -> Resolution:
        there = any(map(self.exists, paths)) or _GENERATED.search(module) or self.may_be_built(paths[0])
        return None if there else absent(module)

    def _package(self, module: str, path: str, manifest: str) -> Resolution:
        name, _, inside = path.partition("/")
        pubspec = self._pubspec(manifest)
        if name == pubspec.get("name"):
            return self._own_file(module, beside(manifest, "lib", inside))
        if name == "flutter_gen" or any(name in table(pubspec, group) for group in _GROUPS) or name in self._members:
            return None
        for lock in self.around(manifest, "pubspec.lock", ".dart_tool/package_config.json"):
            if re.search(rf'^  {re.escape(name)}:|"name": *"{re.escape(name)}"', self.text(lock), re.MULTILINE):
                return undeclared(name, manifest, f"in {lock}")
        return nowhere(name, manifest)

    @cached_property
    def _members(self) -> set[str]:
        texts = map(self.text, self.named("pubspec.yaml"))
        return {name for text in texts for name in PACKAGE_NAME.findall(text)}

    def _read_pubspec(self, path: str) -> dict[str, Any]:
        try:
            return table(yaml.load(self.text(path), yaml.BaseLoader))
        except yaml.YAMLError as error:
            raise ScorecardError(f"{path} cannot be read: {' '.join(str(error).split())}. Correct the file.") from error
