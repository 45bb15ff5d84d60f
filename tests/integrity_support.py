"""Runs the integrity engine on one change, in this process."""

from scorecard.config import load_config
from scorecard.engines.integrity.engine import Integrity
from scorecard.engines.subject import Subject
from scorecard.pack import Pack
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import open_workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory


def findings(tree, before, after):
    """In `after`, None deletes a file."""
    base = tree.commit(before).git("rev-parse", "HEAD")
    for path in [path for path, content in after.items() if content is None]:
        (tree.path / path).unlink()
    tree.commit({path: content for path, content in after.items() if content is not None})
    workspace, config = open_workspace(tree.path), load_config(tree.path)
    changes, packs = Changes(workspace.git, base), [Pack("python", ["python"])]
    subject = Subject(workspace, config, Inventory(workspace, config.scope), Scope(workspace, config, changes), packs)
    return list(Integrity(workspace, changes, {"": packs}).check(subject, "").findings)
