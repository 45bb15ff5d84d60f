"""Lists a repository's projects."""

from pathlib import Path

from scorecard.config import Config
from scorecard.discovery import find_units
from scorecard.model import ListedProject
from scorecard.workspace.files import open_workspace


def list_projects(folder: Path, config: Config) -> list[ListedProject]:
    units = find_units(open_workspace(folder), config, {})
    return [ListedProject(unit.name, unit.path, unit.pack_names) for unit in units if unit.packs]
