"""The project's own files that a Python import loads."""

from collections.abc import Iterator, Sequence
from functools import cache

from scorecard.facts import FileFacts, Import
from scorecard.pack import Project
from scorecard.resolving import Resolver, beside, nearest
from scorecard_packs.python.import_names import STANDARD_LIBRARY
from scorecard_packs.python.own_code import OwnCode


class PythonLocator(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._own = OwnCode(self)
        self._file_of = cache(self._find_file)
        self._places = cache(lambda file, top: () if top in STANDARD_LIBRARY else sorted(self._own.places(file, top)))

    def __call__(self, file: FileFacts, found: Import) -> Iterator[str]:
        """`from a import b` loads the module `a.b` if there is one, and else takes `b` from `a`."""
        for module in self._modules(file.path, found.module):
            for name in found.names or ("*",):
                if target := self._file_of(f"{module}/{name}".lstrip("/")) or self._file_of(module):
                    yield target

    def _modules(self, file: str, module: str) -> Sequence[str]:
        name = module.lstrip(".")
        if dots := len(module) - len(name):
            return [beside(file, *[".."] * (dots - 1), *name.split("."))]
        top, *rest = name.split(".")
        paths = ["/".join([place, *rest]) for place in self._places(file, top)]
        return nearest(file, list(filter(self._file_of, paths)))

    def _find_file(self, module: str) -> str | None:
        return next(filter(self.files.__contains__, (f"{module}/__init__.py".lstrip("/"), f"{module}.py")), None)
