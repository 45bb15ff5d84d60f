"""Finds the sub-projects of a monorepo."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from scorecard import registry
from scorecard.config import FILE_NAME, Config, Table, read_table
from scorecard.errors import ScorecardError, unknown
from scorecard.inheritance import inherited_config
from scorecard.pack import Folder, Members, Pack
from scorecard.workspace.files import Workspace, path_filter
from scorecard.workspace.layout import Layout, Role
from scorecard.workspace.sources import Inventory

_CONTAINERS = ("", "apps", "packages", "libs", "modules", "services")
_NEVER_HOLD_PROJECTS = frozenset({"fixture", "fixtures", "example", "examples", "samples", "docs"})


@dataclass(frozen=True)
class Unit:
    """A project; or, with no packs, the files that lie outside every project."""

    path: str
    """From the analysed folder, which is "." itself."""
    workspace: Workspace
    config: Config
    packs: Sequence[Pack]
    delegated: Sequence[str] = ()
    """The stages that would only call its members."""

    @property
    def name(self) -> str:
        return self.workspace.root.name

    @property
    def prefix(self) -> str:
        return "" if self.path == "." else f"{self.path}/"

    @property
    def pack_names(self) -> str:
        return ",".join(pack.name for pack in self.packs)


def find_units(workspace: Workspace, config: Config, flags: Table, *, always_split: bool = False) -> list[Unit]:
    """The root's comes first. Naming a pack makes the whole tree one project, unless `always_split`."""
    installed = registry.installed_packs(workspace.root)
    inventory = Inventory(workspace, config.scope)
    if config.pack is None or always_split:
        units = list(_Finder(installed, flags).units(".", workspace, config))
        if any(unit.path != "." for unit in units):
            return units
    if config.pack is None and not registry.marked_packs(workspace.root, installed.values()):
        # A stray shell script must not stand for a tree whose code is in projects under a folder of another name.
        units = list(_Finder(installed, flags, any_container=True).units(".", workspace, config))
        if _hold_most_code(units, inventory):
            return units
    return [Unit(".", workspace, config, registry.choose_packs(workspace.root, inventory, config, installed))]


def _hold_most_code(units: Sequence[Unit], inventory: Inventory) -> bool:
    folders = tuple(unit.prefix for unit in units if unit.prefix)
    shipped = [source.path for source in inventory.sources if source.role is Role.SHIPPED]
    return 2 * sum(path.startswith(folders) for path in shipped) > len(shipped)


def pick_unit(units: Sequence[Unit], wanted: str) -> Unit:
    projects = [unit for unit in units if unit.packs]
    path = posixpath.normpath(wanted.replace("\\", "/"))
    matches = [unit for unit in projects if unit.path == path] or [unit for unit in projects if unit.name == path]
    if len(matches) > 1:
        raise ScorecardError(f"several projects are called {wanted}. Use a path: {', '.join(u.path for u in matches)}.")
    if not matches:
        raise ScorecardError(unknown("project", wanted, dict.fromkeys(unit.name for unit in projects)))
    return matches[0]


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Says which project an error is about."""
    try:
        yield
    except ScorecardError as error:
        raise error if path == "." else ScorecardError(f"in {path}: {error}") from None


class _Finder:
    def __init__(self, installed: Mapping[str, Pack], flags: Table, *, any_container: bool = False) -> None:
        self._installed = installed
        self._any_container = any_container
        self._flags = flags

    def units(self, path: str, workspace: Workspace, config: Config) -> Iterator[Unit]:
        folder = Folder(workspace.root, workspace.files)
        with naming(path):
            members = {
                p.name: p.members(folder) for p in registry.marked_packs(workspace.root, self._installed.values())
            }
        nested: dict[str, list[Unit]] = {}
        for child in self._children(workspace, config, members, conventional=path == "."):
            below = workspace.below(child)
            own_config = inherited_config(config, child, below.root, self._flags)
            if found := list(self.units(posixpath.normpath(f"{path}/{child}"), below, own_config)):
                nested[child] = found
        if path == "." and not nested:
            return
        with naming(path):
            own = self._own(path, replace(workspace, nested=tuple(nested)), config, members)
        if own.packs or nested:
            yield own
        yield from (unit for found in nested.values() for unit in found)

    def _own(self, path: str, workspace: Workspace, config: Config, members: Mapping[str, Members]) -> Unit:
        inventory = Inventory(workspace, config.scope)
        delegated = [stage for kind in members.values() for stage in kind.delegated] if workspace.nested else []
        if config.pack is not None:
            return Unit(path, workspace, config, registry.named_packs(config.pack, self._installed), delegated)
        busy = [name for name, kind in members.items() if self._has_work(name, kind, inventory, workspace)]
        if len(busy) > 1:
            busy = [registry.detect_pack(workspace.root, inventory, self._installed).name]
        packs = [self._installed[name] for name in busy] or self._unmarked(workspace, inventory, config)
        return Unit(path, workspace, config, packs, delegated)

    def _unmarked(self, workspace: Workspace, inventory: Inventory, config: Config) -> list[Pack]:
        """Hints do not count here: a few shell scripts beside the projects do not make another project."""
        if weak := registry.weakly_marked(workspace.root, inventory, self._installed.values(), ()):
            return weak
        has_commands = config.commands.compile or config.commands.test or config.commands.lint
        return [pack for pack in self._installed.values() if has_commands and pack.catch_all]

    def _has_work(self, name: str, members: Members, inventory: Inventory, workspace: Workspace) -> bool:
        """A workspace's root may have no code of its own, and still test or lint its members'."""
        pack = self._installed[name]
        for_members = members.checks_them or bool(inventory.paths(Role.TEST, pack.languages))
        return registry.has_sources(pack, inventory) or (bool(workspace.nested) and for_members)

    def _children(
        self, workspace: Workspace, config: Config, members: Mapping[str, Members], *, conventional: bool
    ) -> Iterator[str]:
        """The outermost folders that may be projects. Those inside them are theirs to declare."""
        declared = path_filter([_anchored(glob) for kind in members.values() for glob in kind.declared])
        layout, excluded = Layout(workspace.files), path_filter(config.scope.exclude)
        taken: list[str] = []
        for folder, packs in sorted(self._marked_folders(workspace).items()):
            probe = f"{folder}/{FILE_NAME}"
            placed = declared(probe) or (conventional and self._is_container(posixpath.dirname(folder)))
            shipped = layout.role(probe) is Role.SHIPPED and _NEVER_HOLD_PROJECTS.isdisjoint(folder.split("/"))
            built = any(members[pack].builds(folder) for pack in packs.intersection(members))
            if placed and shipped and not (built or excluded(probe) or folder.startswith(tuple(taken))):
                taken.append(f"{folder}/")
                yield folder

    def _is_container(self, folder: str) -> bool:
        return "/" not in folder if self._any_container else folder in _CONTAINERS

    def _marked_folders(self, workspace: Workspace) -> dict[str, set[str]]:
        """Each folder below the root that has a marker or names its pack, with the packs."""
        names = {file.rpartition("/")[2] for file in workspace.files}
        markers = [(marker, pack.name) for pack in self._installed.values() for marker in pack.markers]
        packs_of = {name: {pack for marker, pack in markers if fnmatchcase(name, marker)} for name in names}
        folders: dict[str, set[str]] = {}
        for file in workspace.files:
            folder, _, name = file.rpartition("/")
            if folder and (packs_of[name] or (name == FILE_NAME and _names_a_pack(workspace, file))):
                folders.setdefault(folder, set()).update(packs_of[name])
        return folders


def _names_a_pack(workspace: Workspace, file: str) -> bool:
    return file.count("/") <= 2 and "pack" in read_table(workspace.root / file)


def _anchored(glob: str) -> str:
    """A workspace's glob names folders from its root, and not the folders inside those."""
    sign = "!" * glob.startswith("!")
    return f"{sign}/{posixpath.normpath(glob.removeprefix('!'))}/{FILE_NAME}"
