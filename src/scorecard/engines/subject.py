"""What every engine is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorecard.config import Config
from scorecard.pack import Pack
from scorecard.workspace.files import Workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory


@dataclass(frozen=True)
class Subject:
    workspace: Workspace
    config: Config
    inventory: Inventory
    scope: Scope
    packs: Sequence[Pack]
