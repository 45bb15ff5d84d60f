"""Finds the commit that `--diff` compares against."""

import json
from collections.abc import Mapping
from pathlib import Path

from scorecard.errors import ScorecardError
from scorecard.languages import language_of
from scorecard.workspace.git import Git

_TARGET_BRANCH_VARIABLES = (
    "GITHUB_BASE_REF",
    "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
    "BITBUCKET_PR_DESTINATION_BRANCH",
    "SYSTEM_PULLREQUEST_TARGETBRANCH",
    "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
    "CHANGE_TARGET",
)
_DEFAULT_BRANCHES = ("refs/remotes/origin/HEAD", "main", "master", "origin/main", "origin/master")


def find_base(git: Git, named: str, head: str, env: Mapping[str, str]) -> str:
    """The merge base of `head` and `named`, or of the branch that it would be merged into if `named` is empty."""
    if named == head == "HEAD" and not git.commit(head):  # the first commit is being made: everything is new
        return git.run("hash-object", "-t", "tree", "--stdin").decode().strip()
    tip = resolve(git, head)
    if named:
        return _merge_base(git, named, tip)
    base = _merge_base(git, _target_branch(git, env), tip)
    if base != tip:
        return base
    if env.get("CI", "").lower() not in ("", "0", "false"):
        return _merge_base(git, _before_push(env) or f"{head}~1", tip)
    if head == "HEAD" and any(map(language_of, git.uncommitted())):
        return tip
    return resolve(git, f"{head}~1")


def resolve(git: Git, revision: str) -> str:
    if commit := git.commit(revision):
        return commit
    if not git.commit("HEAD"):
        raise ScorecardError("--diff needs a commit to compare with, and there is none yet. Run without --diff.")
    if revision.endswith("~1") and not _is_shallow(git):
        raise ScorecardError("--diff has nothing to compare with: this is the first commit. Run without --diff.")
    raise _unreachable(git, f"git does not know `{revision}`", "Check the name, or run `git fetch` to get it.")


def _merge_base(git: Git, revision: str, tip: str) -> str:
    # CI checkouts often have the target only as a remote branch.
    commit = git.commit(revision) or git.commit(f"origin/{revision}") or resolve(git, revision)
    if base := git.ask("merge-base", commit, tip):
        return base
    raise _unreachable(git, f"`{revision}` shares no history with this commit", "Name another base: --diff BASE.")


def _target_branch(git: Git, env: Mapping[str, str]) -> str:
    if target := next(filter(None, map(env.get, _TARGET_BRANCH_VARIABLES)), None):
        branch = target.removeprefix("refs/heads/")
        return f"origin/{branch}" if git.commit(f"origin/{branch}") else branch
    if default := next(filter(git.commit, _DEFAULT_BRANCHES), None):
        return default
    raise _unreachable(git, "there is no default branch, `main` or `master`", "Name the base: --diff BASE.")


def _before_push(env: Mapping[str, str]) -> str | None:
    before = env.get("CI_COMMIT_BEFORE_SHA", "")
    if (event := Path(env.get("GITHUB_EVENT_PATH", ""))).is_file():
        before = json.loads(event.read_bytes()).get("before") or ""
    return before if before.strip("0") else None  # all zeros on a branch's first push


def _is_shallow(git: Git) -> bool:
    return git.ask("rev-parse", "--is-shallow-repository") == "true"


def _unreachable(git: Git, cause: str, fix: str) -> ScorecardError:
    if _is_shallow(git):
        cause += ", and this is a shallow clone"
        fix = "Run `git fetch --unshallow`; in GitHub Actions set `fetch-depth: 0`, in GitLab `GIT_DEPTH: 0`."
    return ScorecardError(f"no diff base: {cause}.\n{fix}")
