"""Opens the tree that a request is about."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from scorecard.analysis.request import Request
from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.model import GitState
from scorecard.workspace.base import find_base, resolve
from scorecard.workspace.changes import Changes
from scorecard.workspace.files import Workspace, open_workspace
from scorecard.workspace.git import Git
from scorecard.workspace.scope import Scope
from scorecard.workspace.scratch import checkout


@contextmanager
def open_target(request: Request, config: Config) -> Iterator[tuple[Workspace, Scope]]:
    workspace = open_workspace(request.path)
    if request.diff is None and request.diff_head is None:
        yield workspace, Scope(workspace, config, paths=request.paths)
        return
    if request.paths is not None:
        raise ScorecardError("--paths and --diff each set the scope. Give one of them.")
    git = _git_for_diff(workspace)
    named = request.diff or ""
    base = named if request.exact_base else find_base(git, named, request.diff_head or "HEAD", os.environ)
    if request.diff_head is None:
        yield workspace, Scope(workspace, config, Changes(git, base))
        return
    with checkout(git, resolve(git, request.diff_head)) as folder:
        if not folder.is_dir():
            raise ScorecardError(f"{request.diff_head} has no folder {request.path}. Check --diff-head.")
        copy = open_workspace(folder, workspace)
        yield copy, Scope(copy, config, Changes(_git_for_diff(copy), base))


def git_state(workspace: Workspace) -> GitState | None:
    git = workspace.git
    return GitState(git.commit("HEAD"), bool(git.uncommitted())) if git else None


def _git_for_diff(workspace: Workspace) -> Git:
    if workspace.git is None:
        raise ScorecardError(
            f"--diff needs git, and {workspace.root} is not in a repository, or git is not installed.\n"
            "Run without --diff to analyse the whole tree."
        )
    return workspace.git
