"""The installed packs, and which of them a project needs."""

import re
import site
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import metadata
from pathlib import Path

import pluggy

from scorecard.config import Config
from scorecard.errors import ScorecardError, unknown
from scorecard.pack import Pack
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Inventory

_ASSET_OR_TOOLING = re.compile(r"(^|/)(_?static|assets|public|templates|www|wwwroot|media|resources)/|^(ci|script)/")


class _Hooks:
    @pluggy.HookspecMarker("scorecard")
    def scorecard_packs(self) -> Iterable[Pack]:
        """The packs that a plugin provides."""
        raise NotImplementedError


def installed_packs(tree: Path = Path()) -> dict[str, Pack]:
    """`tree` is the analysed folder."""
    manager = pluggy.PluginManager("scorecard")
    manager.add_hookspecs(_Hooks)
    try:
        for plugin in dict.fromkeys(entry.load() for entry in _plugins(tree)):
            manager.register(plugin)
        provided = [pack for packs in manager.hook.scorecard_packs() for pack in packs]
    except Exception as error:
        raise ScorecardError(f"an installed pack failed to load: {error!r}. Upgrade or uninstall it.") from error
    packs = {pack.name: pack for pack in sorted(provided, key=lambda pack: pack.name)}
    if len(packs) < len(provided):
        twice = next(pack.name for pack in provided if packs[pack.name] is not pack)
        raise ScorecardError(f"two installed packs are both called `{twice}`. Uninstall one.")
    return packs


def _plugins(tree: Path) -> Iterator[metadata.EntryPoint]:
    """PYTHONPATH may lead into the tree. What lies there counts only if it is installed, as in a `.venv`."""
    installed = [*site.getsitepackages(), site.getusersitepackages(), str(Path(__file__).parent.parent)]
    for entry in metadata.entry_points(group="scorecard"):
        folder = Path(str(entry.dist.locate_file("")) if entry.dist else "").resolve()
        if not folder.is_relative_to(tree.resolve()) or folder in (Path(place).resolve() for place in installed):
            yield entry


def choose_packs(root: Path, inventory: Inventory, config: Config, packs: Mapping[str, Pack]) -> list[Pack]:
    return [detect_pack(root, inventory, packs)] if config.pack is None else named_packs(config.pack, packs)


def named_packs(names: str, packs: Mapping[str, Pack]) -> list[Pack]:
    wanted = dict.fromkeys(name.strip().lower() for name in names.split(","))
    for name in wanted:
        if name not in packs:
            raise ScorecardError(unknown("pack", name, packs))
    return [packs[name] for name in wanted]


def detect_pack(root: Path, inventory: Inventory, packs: Mapping[str, Pack]) -> Pack:
    marked = marked_packs(root, packs.values())
    marked = [*marked, *weakly_marked(root, inventory, packs.values(), marked)]
    if len(marked) > 1:
        marked = [pack for pack in marked if has_sources(pack, inventory)] or marked
    if len(marked) > 1:
        names = [pack.name for pack in marked]
        raise ScorecardError(
            f"{root} holds projects of several kinds: {', '.join(names)}.\n"
            f"Choose with --pack {names[0]}, or run all with --pack {','.join(names)}; or set `pack` in analyzer.toml."
        )
    return marked[0] if marked else _hinted(root, inventory, packs)


def _hinted(root: Path, inventory: Inventory, packs: Mapping[str, Pack]) -> Pack:
    for pack in sorted(packs.values(), key=lambda pack: -pack.fallback):
        if pack.fallback and (_holds(root, pack.hints) if pack.hints else _is_written_for(pack, inventory)):
            return pack
    raise _no_pack(root, inventory, packs)


def _is_written_for(pack: Pack, inventory: Inventory) -> bool:
    """A few scripts beside other code do not make a project of scripts, which would pass with that code unread."""
    shipped = inventory.shipped_languages()
    own = sum(shipped.pop(language, 0) for language in pack.languages)
    if pack.scripts_ship:
        own += sum(path.startswith("scripts/") for path in inventory.paths(Role.UNSHIPPED, pack.languages))
    return own >= shipped.total() and bool(own or inventory.paths(Role.TEST, pack.languages))


def marked_packs(folder: Path, packs: Iterable[Pack]) -> Sequence[Pack]:
    return [pack for pack in packs if _holds(folder, pack.markers)]


def weakly_marked(folder: Path, inventory: Inventory, packs: Iterable[Pack], marked: Sequence[Pack]) -> list[Pack]:
    def size(pack: Pack) -> int:
        return len(inventory.paths(Role.SHIPPED, pack.languages))

    candidates = [pack for pack in packs if _holds(folder, pack.weak_markers)]
    return [pack for pack in candidates if size(pack) > max(map(size, marked), default=0)]


def _holds(folder: Path, patterns: Sequence[str]) -> bool:
    return any(match.is_file() for pattern in patterns for match in folder.glob(pattern))


def has_sources(pack: Pack, inventory: Inventory) -> bool:
    return any(not _ASSET_OR_TOOLING.search(path) for path in inventory.paths(Role.SHIPPED, pack.languages))


def _for_most_of(inventory: Inventory, packs: Iterable[Pack]) -> Pack | None:
    shipped = inventory.shipped_languages()
    fitting = [pack for pack in packs if sum(shipped[language] for language in pack.languages) > shipped.total() / 2]
    return min(fitting, key=lambda pack: (pack.catch_all, not pack.markers), default=None)


def _no_pack(root: Path, inventory: Inventory, packs: Mapping[str, Pack]) -> ScorecardError:
    above = next((folder for folder in root.parents if marked_packs(folder, packs.values())), None)
    fix = f"Run sc in {above}, which has one, or" if above else "Run sc at the project's root, or"
    choice = f"name a pack with --pack ({', '.join(packs)})"
    if fitting := _for_most_of(inventory, packs.values()):
        choice += f"; `{fitting.name}` scores most of its code"
    return ScorecardError(
        f"no pack fits {root}: it has no project file such as pyproject.toml or package.json.\n{fix} {choice}."
    )
