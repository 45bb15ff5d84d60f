"""The folders that a project's commands need to see."""

import os
from pathlib import Path

from scorecard.workspace.files import Workspace


def folders_in_reach(workspace: Workspace) -> list[Path]:
    """The whole repository, the git folders that it keeps elsewhere, and the tree that a scratch copy borrows from."""
    folders = [workspace.root]
    if git := workspace.git:
        places = os.fsdecode(git.run("rev-parse", "--show-toplevel", "--git-common-dir")).split("\n")
        top, git_folder = (git.folder / place for place in places[:2])
        folders += [top, git_folder, *_lenders(git_folder / "objects")]
    if workspace.original:
        folders += folders_in_reach(workspace.original)
    return [folder.resolve() for folder in folders if folder.is_dir()]


def _lenders(objects: Path) -> list[Path]:
    """`git clone --reference` leaves objects in another repository."""
    listing = objects / "info" / "alternates"
    return [objects / os.fsdecode(line) for line in listing.read_bytes().splitlines()] if listing.is_file() else []
