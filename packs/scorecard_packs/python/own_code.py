"""Which imports name the project's own modules."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence

from scorecard.resolving import Resolver, beside, joined

_MODULE_FILE = re.compile(r"(.+?)(?:\.(?:py|pyi|pyx|pxd|c|cc|cpp|rs)(?:\.in)?|\.[\w.-]*so)")
_MAKES_MODULES = re.compile(r"sys\.(modules|meta_path)|__path__")


class OwnCode:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        stems = {found[1] for file in resolver.files if (found := _MODULE_FILE.fullmatch(file))}
        self._modules = stems - {stem for stem in stems if stem.endswith("__init__")}
        self._folders = {path for stem in stems for path in resolver.folders(posixpath.dirname(stem))}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in self._modules | self._folders:
            self._by_name[posixpath.basename(path)].append(path)

    def anywhere(self, name: str) -> bool:
        """Whether some change to `sys.path` could reach a module of this name."""
        return name in self._by_name

    def places(self, file: str, name: str) -> list[str]:
        """Where a top-level module of this name is: outside any package, or beside the file."""
        return [
            path
            for path in self._by_name.get(name, ())
            if path != file.removesuffix(".py") and (not self._is_package(beside(path)) or beside(path) == beside(file))
        ]

    def _is_package(self, folder: str) -> bool:
        return joined(folder, "__init__.py") in self._resolver.files

    def is_top_package(self, folder: str) -> bool:
        """Any other folder may be just one part of a namespace package."""
        return self._is_package(folder) and not self._is_package(beside(folder))

    def holds(self, path: str, parts: Sequence[str]) -> bool:
        """Whether the module at `path` has this chain of submodules, or may gain it when it is built or imported."""
        for part in parts:
            if path in self._modules and path not in self._folders:
                return True
            parent, path = path, joined(path, part)
            if path not in self._modules and path not in self._folders:
                return self._may_appear(parent, part)
        return True

    def _may_appear(self, parent: str, name: str) -> bool:
        resolver, path = self._resolver, joined(parent, name)
        builds = resolver.around(path, "setup.py", "pyproject.toml", "meson.build", "CMakeLists.txt", "Cargo.toml")
        return (
            any(resolver.exists(path + ending) for ending in ("", ".py"))
            or bool(_MAKES_MODULES.search(resolver.text(joined(parent, "__init__.py"))))
            or any(re.search(rf"[./'\"(]{re.escape(name)}\b", resolver.text(build)) for build in builds)
            or resolver.may_be_built(path, ".py")
        )
