"""What every engine is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from scorecard.baseline import Baseline
from scorecard.config import Config
from scorecard.facts import FileFacts
from scorecard.model import Check
from scorecard.pack import Pack, Project
from scorecard.workspace.files import Workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory


@dataclass(frozen=True)
class Brief:
    """What the code was meant to do."""

    spec: str = ""
    spec_file: str | None = None
    """The document's path, if it is one of the project's files."""
    intent: str | None = None
    checked_here: bool = True
    """In a monorepo the spec is checked once, at the root."""


def _no_project(_: Pack) -> Project:
    raise NotImplementedError


@dataclass(frozen=True)
class Subject:
    workspace: Workspace
    config: Config
    inventory: Inventory
    scope: Scope
    packs: Sequence[Pack]
    baseline: Baseline | None = None
    delegated: Sequence[str] = ()
    """The stages that would only call its sub-projects."""
    brief: Brief = field(default_factory=Brief)
    tree: Workspace | None = None
    """The analysed folder, of which this project may be a part."""
    project_for: Callable[[Pack], Project] = _no_project
    """The folder as a pack sees it on this machine. It is set for static engines."""
    shard: tuple[int, int] = (1, 1)


Facts = Mapping[str, FileFacts]
"""By path."""


@dataclass(frozen=True)
class StaticEngine:
    """An engine that works from the files and their syntax facts, and starts none of the project's tools."""

    names: Sequence[str]
    """The engines that it gives checks for. Several share one when they share their input."""
    run: Callable[[Subject, Facts], Sequence[Check]]
    """Is given every parsed file. Its findings are filtered by scope afterwards."""
    want: Sequence[str] = ()
    """The syntax extractors that it needs."""
    also_parse: Callable[[Subject], Iterable[str]] = lambda _: ()
    """The files that it needs besides those being scored, such as tests."""
    idle: Callable[[Subject], str | None] = lambda _: None
    """Why it has nothing to check in this run, if so."""
