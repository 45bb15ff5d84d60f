"""Removes files that a tool creates unasked, so that the tree is left as it was."""

import os.path
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from scorecard.workspace.files import Workspace


@contextmanager
def not_leaving(workspace: Workspace, names: Sequence[str]) -> Iterator[None]:
    """Those of `names` that appear during the block are removed after it. One that git ignores may stay as a cache."""
    absent = [name for name in names if not os.path.lexists(workspace.root / name)]
    try:
        yield
    finally:
        for name in absent:
            file = workspace.root / name
            if file.is_file() and not (workspace.git and workspace.git.ask("check-ignore", name)):
                file.unlink(missing_ok=True)
