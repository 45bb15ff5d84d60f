"""Python's imports, against the project's own modules, its manifests, its lock file and its environment."""

import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property

from scorecard.facts import FileFacts, Import
from scorecard.pack import Nothing, Project, Resolution, Unresolved
from scorecard.resolving import Resolver, absent, beside, nowhere, plain, shortens, strings, table, undeclared
from scorecard_packs.python import installed, manifests
from scorecard_packs.python.import_names import STANDARD_LIBRARY, may_provide, normalised, usual_names
from scorecard_packs.python.manifests import Manifest
from scorecard_packs.python.own_code import OwnCode

_TEST_RUNNERS = ("pytest", "_pytest")
"""Whoever runs the tests has them."""
_LOCKS = ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile.lock")
_LOCKED = re.compile(r'^name = "([\w.-]+)"|^ {8}"([\w.-]+)": \{', re.MULTILINE)
_MARKERS = (*manifests.FILES, "requirements", "requirements-dev.txt")


class PythonImports(Resolver):
    def __init__(self, project: Project, neighbours: Sequence[str]) -> None:
        super().__init__(project, neighbours)
        self._own = OwnCode(self)
        self._manifest = cache(lambda folder: manifests.read(project, folder))
        self._manifests = cache(self._find_manifests)
        self._from_extras = cache(self._read_extras)
        self._third_party = cache(self._judge)

    def __call__(self, file: FileFacts, found: Import) -> Resolution:
        top = found.module.partition(".")[0]
        if not (chain := self._manifests(file.path)):
            return Nothing("there is no manifest, such as pyproject.toml or requirements.txt")
        if not top:
            return self._relative(file.path, found.module)
        if top in STANDARD_LIBRARY or (top in _TEST_RUNNERS and file.path in self.tests):
            return None
        answer = self._absolute(file.path, found.module, chain)
        return None if answer and self._is_guarded(file, found) else answer

    def _absolute(self, file: str, module: str, chain: tuple[Manifest, ...]) -> Resolution:
        top, *rest = module.split(".")
        places = self._own.places(file, top)
        if any(self._own.holds(place, rest) for place in places):
            return None
        # Integrations in `contrib` are for users who already have the other package.
        answer = None if not places and "/contrib/" in file else self._third_party(top, chain)
        if any(map(self._own.is_top_package, places)):
            return absent(module) if answer or may_provide(chain[0].name, top) else None
        exists = isinstance(answer, Unresolved) and answer.exists
        return answer if exists or not self._own.anywhere(top) else None

    def _relative(self, file: str, module: str) -> Resolution:
        name = module.lstrip(".")
        package = beside(file, *[".."] * (len(module) - len(name) - 1))
        return None if not name or self._own.holds(package, name.split(".")) else absent(module)

    def _is_guarded(self, file: FileFacts, found: Import) -> bool:
        """Whether the file checks for the module elsewhere, or makes it itself."""
        top = found.module.partition(".")[0]
        tried = any(other.optional and other.module.partition(".")[0] == top for other in file.imports)
        name = re.escape(top)
        check = rf"""(importorskip\(|find_spec\(|modules\[)\s*["']{name}\b|["'/]{name}\.py["']|/ ["']{name}["']"""
        demand = rf"""\b_?(check|ensure|require|is)\w*(requir|install|import|package|pkg|avail)\w*\(.*["']{name}"""
        offered = self.is_opt_in(file.path, found, self.around(file.path, *manifests.FILES))
        return tried or offered or bool(re.search(f"{check}|{demand}", self.text(file.path)))

    def _find_manifests(self, file: str) -> tuple[Manifest, ...]:
        """Those that speak for a file, nearest first."""
        chain = []
        for folder in dict.fromkeys(map(beside, self.around(file, *_MARKERS))):
            if manifest := self._manifest(folder):
                chain.append(manifest)
                if manifest.is_distribution and file not in self.tests:
                    break
        return tuple(chain) or tuple(filter(None, [self._manifest("")]))

    def _judge(self, top: str, chain: Sequence[Manifest]) -> Resolution:
        declared = {package for manifest in chain for package in manifest.packages}
        if any(plain(top) in usual_names(package) for package in declared) or self._is_provided(top, declared):
            return None
        own = {normalised(manifest.name) for manifest in chain}
        doubts = (manifest.doubt for manifest in chain if manifest.doubt)
        return next(doubts, None) or self._elsewhere(top, chain[0].path, declared - self._present - own)

    def _elsewhere(self, top: str, path: str, unseen: Collection[str]) -> Resolution:
        """`unseen` are declared but not installed, so any of them may provide more than its name says."""
        if any(plain(top) in usual_names(package) for package in self._from_extras(path)):
            return None
        if top in self._installed:
            return undeclared(top, path, "installed", min(self._installed[top], default=None))
        for lock in self.around(path, *_LOCKS):
            if package := self._locked(top, lock):
                return undeclared(top, path, f"in {lock}", package)
        return None if any(shortens(top, each) for each in unseen) else nowhere(top, path, unseen=bool(unseen))

    def _is_provided(self, top: str, declared: Collection[str]) -> bool:
        """An installed distribution says what it provides. For the others, their names must do."""
        return any(
            package in self._installed.get(top, ()) if package in self._present else may_provide(package, top)
            for package in declared
        )

    def _read_extras(self, path: str) -> set[str]:
        """What the lock says that the extras asked for bring: `fastapi[all]` stands for uvicorn."""
        manifest = self._manifest(beside(path))
        asked = manifest.packages if manifest else frozenset()
        locked = (self.toml(lock).get("package") for lock in self.around(path, "uv.lock", "poetry.lock"))
        packages = (table(each) for listed in locked if isinstance(listed, list) for each in listed)
        extras = (
            table(each, "optional-dependencies") | table(each, "extras")
            for each in packages
            if each.get("name") in asked
        )
        needs = strings([each[extra] for each in extras for extra in asked.intersection(each)])
        return {normalised(re.split(r"[^\w.-]", need)[0]) for need in needs}

    def _locked(self, top: str, lock: str) -> str | None:
        packages = sorted({normalised(toml or json) for toml, json in _LOCKED.findall(self.text(lock))}, key=len)
        usual = (package for package in packages if plain(top) in usual_names(package))
        return next(usual, None) or next((package for package in packages if may_provide(package, top)), None)

    @cached_property
    def _present(self) -> set[str]:
        return set[str]().union(*self._installed.values())

    @cached_property
    def _installed(self) -> dict[str, set[str]]:
        return installed.providers(self.project)
