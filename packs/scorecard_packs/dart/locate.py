"""The project's own file that a Dart import loads."""

import re
from collections.abc import Sequence
from functools import cached_property

from scorecard.facts import FileFacts, Import
from scorecard.resolving import Resolver, beside

PACKAGE_NAME = re.compile(r"""^name:\s*["']?(\w+)""", re.MULTILINE)


class DartLocator(Resolver):
    def __call__(self, file: FileFacts, found: Import) -> Sequence[str]:
        if not found.module.startswith("package:"):
            return [beside(file.path, found.module)]
        name, _, inside = found.module.removeprefix("package:").partition("/")
        return [beside(self._pubspecs[name], "lib", inside)] if name in self._pubspecs else []

    @cached_property
    def _pubspecs(self) -> dict[str, str]:
        return {name: path for path in self.named("pubspec.yaml") for name in PACKAGE_NAME.findall(self.text(path))}
