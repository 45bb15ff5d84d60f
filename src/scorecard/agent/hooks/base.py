"""Records where the work began, and finds the tree to compare the agent's work with."""

import os
import stat
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from scorecard.agent.hooks.session import Session, Start
from scorecard.agent.hooks.settings import read_settings
from scorecard.agent.hooks.survey import Survey, signature
from scorecard.errors import ScorecardError
from scorecard.workspace.git import Git, split_names
from scorecard.workspace.layout import Layout, Role

_MOST_FILES = 2000
_MOST_BYTES = 64 << 20
_MADE_HERE = r"^(commit|cherry-pick|revert|am)\b|\((pick|squash|fixup|reword|edit|continue)\):|: Merge made by"


def record_start(session: Session, seen: Survey) -> Start:
    """The user's index and refs are left alone: the snapshot is only some unreferenced objects."""
    git, now = session.git, time.time_ns()
    stored = _worth_storing(git, seen.uncommitted)
    with git.staging(stored) as staged:
        tree = _line(staged, "write-tree")
    return Start(
        time_ns=now,
        head=seen.head,
        branch=_branch(git),
        tips=tuple({*_line(git, "rev-parse", "--branches", "--tags", "--remotes").split(), *filter(None, [seen.head])}),
        tree=tree,
        unstored={name: signature(git.folder / name) for name in set(seen.uncommitted).difference(stored)},
        overlooked=tuple(seen.overlooked),
        settings=read_settings(session.root),
    )


def _worth_storing(git: Git, names: Sequence[str]) -> list[str]:
    """The project's own files first, and the smallest: a data set is not copied into git for this."""
    layout, total = Layout(names), 0
    stored: list[str] = []
    sized = [(layout.role(n) is Role.FOREIGN, size, n) for n in names if (size := _size(f"{git.folder}/{n}")) >= 0]
    for _, size, name in sorted(sized):
        total += size
        if size == 0 or (total <= _MOST_BYTES and len(stored) < _MOST_FILES):
            stored.append(name)
    return stored


def _size(path: str) -> int:
    """0 for a file that was deleted; -1 for what git cannot store."""
    if not os.path.lexists(path):
        return 0
    status = os.lstat(path)
    storable = stat.S_ISLNK(status.st_mode) or (stat.S_ISREG(status.st_mode) and os.access(path, os.R_OK))
    return status.st_size if storable else -1


def find_base(git: Git, start: Start | None, head: str | None) -> str:
    """The tree at the start, with whatever a pull, a merge or a change of branch has brought in since."""
    if start is None:
        return head or _empty_tree(git)
    began = start.tree if git.ask("cat-file", "-t", start.tree) else start.head or _empty_tree(git)
    others = _others_work(git, start, head) if head else []
    if others in ([], [start.head]):
        return began
    return _with_uncommitted(git, _joined(git, others), start.head or _empty_tree(git), began)


def _others_work(git: Git, start: Start, head: str) -> list[str]:
    """The newest commits under HEAD that the agent has had no hand in."""
    heads = list(filter(None, [head, git.commit("MERGE_HEAD")]))
    parents = {commit: above for commit, *above in map(str.split, _since(git, start, "--parents", *heads))}
    own = _own_commits(git, start, heads, parents)
    found = {*heads, *(parent for commit in own for parent in parents[commit])} - own
    if start.head and start.branch == _branch(git):  # even if it was amended, rebased or reset
        found.add(start.head)
    return _line(git, "merge-base", "--independent", *found).split() if found else []


def _own_commits(git: Git, start: Start, heads: Sequence[str], parents: dict[str, list[str]]) -> set[str]:
    """Of the new commits: those on no remote, those that were made here and then pushed, and all that follow."""
    if not parents:
        return set()
    made_here = git.ask("log", "--walk-reflogs", "--all", "--format=%H", "-E", f"--grep-reflog={_MADE_HERE}") or ""
    own = {*_since(git, start, *heads, "--not", "--remotes"), *made_here.split()}.intersection(parents)
    for commit in reversed(parents):
        if not own.isdisjoint(parents[commit]):
            own.add(commit)
    return own


def _since(git: Git, start: Start, *revisions: str) -> list[str]:
    known = "".join(f"^{tip}\n" for tip in start.tips).encode()
    return (
        git.run("rev-list", "--topo-order", "--ignore-missing", "--stdin", *revisions, stdin=known)
        .decode()
        .splitlines()
    )


def _joined(git: Git, commits: Sequence[str]) -> str:
    """A conflict leaves both sides in the file, and both are old. Before 2.38 git cannot do this, and one is used."""
    joined = commits[0]
    for commit in commits[1:]:
        merged = git.attempt("merge-tree", "--write-tree", "--allow-unrelated-histories", joined, commit).split()
        joined = as_commit(git, merged[0].decode()) if merged else joined
    return joined


def _with_uncommitted(git: Git, tree: str, head: str, snapshot: str) -> str:
    fields = split_names(git.run("diff-tree", "-r", "-z", "--no-renames", head, snapshot))
    changes = zip(map(str.split, fields[::2]), fields[1::2], strict=True)
    return with_entries(git, tree, [(header[1], header[3], name) for header, name in changes])


def with_entries(git: Git, tree: str, entries: Iterable[tuple[str, str, str]]) -> str:
    """Each entry is a mode, a blob and a path. Mode 0 removes the path."""
    lines = os.fsencode("".join(f"{mode} {blob}\t{name}\0" for mode, blob, name in entries))
    with git.staging(()) as staged:
        staged.run("read-tree", tree)
        staged.run("update-index", "-z", "--index-info", stdin=lines)
        return _line(staged, "write-tree")


def as_commit(git: Git, tree: str) -> str:
    identity = ("-c", "user.name=sc", "-c", "user.email=sc@localhost")
    return _line(git, *identity, "commit-tree", "--no-gpg-sign", "-m", "sc", f"{tree}^{{tree}}")


def files_at(git: Git, tree: str, prefix: str, names: Collection[str]) -> dict[str, bytes]:
    found = {}
    for name in names:
        with suppress(ScorecardError):
            found[name] = git.run("cat-file", "blob", f"{tree}:{prefix}{name}")
    return found


def _empty_tree(git: Git) -> str:
    return _line(git, "hash-object", "-t", "tree", "--stdin")


def _branch(git: Git) -> str | None:
    return git.ask("symbolic-ref", "--quiet", "HEAD")


def _line(git: Git, *args: str) -> str:
    return git.run(*args).decode().strip()
