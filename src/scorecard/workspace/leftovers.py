"""Removes files that a tool creates unasked, so that the tree is left as it was."""

import os.path
import shutil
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
            path = workspace.root / name
            if not path.exists() or (workspace.git and workspace.git.ask("check-ignore", name)):
                continue
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)
