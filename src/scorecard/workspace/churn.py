"""How often each file has changed lately, from one pass over git's history."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from scorecard.errors import ScorecardError
from scorecard.workspace.git import Git, split_names

_DAY_SECONDS = 24 * 60 * 60
# A partial clone would otherwise download what it lacks.
_OFFLINE = ("-c", "protocol.allow=never", "-c", "log.follow=false")
_NAMES = ("-z", "--name-status", "--no-relative", "--no-ext-diff", "--no-textconv", "-l1000")
_COMMITS = ("--no-merges", "--no-show-signature", "--root", "--date-order", "--reverse", "--format=:%P")


@dataclass(frozen=True)
class Churn:
    by_file: Mapping[str, int] = field(default_factory=dict)
    commits: int = 0
    gap: str | None = None
    """Why the history is not whole, and what to do about it."""


@dataclass
class _Tally:
    """Reads changes oldest first. A file keeps one identity under all its names."""

    identities: dict[str, int] = field(default_factory=dict)
    counts: list[int] = field(default_factory=list)
    vacated: set[str] = field(default_factory=set)
    """Names that a file has moved away from. A branch that has not seen the move may still edit them."""

    def record(self, status: str, old: str, new: str, weight: int) -> None:
        if old not in self.identities or (status == "A" and old in self.vacated):
            self.identities[old] = len(self.counts)
            self.counts.append(0)
        if status in "AR":
            self.vacated.add(old)
            self.vacated.discard(new)
        self.identities[new] = self.identities[old]
        self.counts[self.identities[new]] += weight


def recent_churn(git: Git | None, days: int) -> Churn:
    """The days end at the last commit, not today, so that the same checkout gives the same answer. 0 is all."""
    if git is None:
        return Churn(gap="Churn is unknown: this folder is not in a git repository.")
    if git.commit("HEAD") is None:
        return Churn(gap="Churn is unknown: there is no commit yet.")
    try:
        return _from_history(git, days)
    except ScorecardError as error:
        return Churn(gap=f"Churn is unknown: {error}. If this is a partial clone, clone it without --filter.")


def _from_history(git: Git, days: int) -> Churn:
    prefix = git.ask("rev-parse", "--show-prefix") or ""
    shallow = git.ask("rev-parse", "--is-shallow-repository") == "true"
    exact_only = git.ask("config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$")
    renames = "-M100%" if exact_only else "-M"
    tally, commits = _Tally(), 0
    for has_parent, changes in _log(git, prefix, renames, *_window(git, days)):
        # The commit at which a shallow clone is cut off seems to add every file.
        weight = int(has_parent or not shallow)
        commits += weight
        for change in changes:
            tally.record(*change, weight)
    for change in _staged_moves(git, renames):
        tally.record(*change, 0)
    by_file = {name[len(prefix) :]: tally.counts[n] for name, n in tally.identities.items() if name.startswith(prefix)}
    gap = "Churn is partial: this is a shallow clone. `git fetch --unshallow` brings the rest." if shallow else None
    return Churn(by_file, commits, gap)


_Change = tuple[str, str, str]
"""The status letter, and the path before and after."""
_Commit = tuple[bool, list[_Change]]
"""Whether it has a parent, and what it changed."""


def _staged_moves(git: Git, renames: str) -> list[_Change]:
    staged = git.run(*_OFFLINE, "diff-index", "--cached", *_NAMES, renames, "--diff-filter=R", "HEAD", "--")
    return next(_commits([":", *split_names(staged)]))[1]


def _window(git: Git, days: int) -> list[str]:
    last = git.ask(*_OFFLINE, "log", "-1", "--no-show-signature", "--format=%ct", "HEAD", "--", ".")
    start = int(last or 0) - days * _DAY_SECONDS
    return [f"--max-age={start}"] if days and start > 0 else []


def _log(git: Git, prefix: str, *options: str) -> list[_Commit]:
    def read(*limit: str) -> list[_Commit]:
        return list(_commits(split_names(git.run(*_OFFLINE, "log", *_NAMES, *_COMMITS, *options, "HEAD", *limit))))

    if prefix:
        commits = read("--full-history", "--full-diff", "--", ".")
        moves = (change for _, changes in commits for change in changes)
        if not any(new.startswith(prefix) and not old.startswith(prefix) for _, old, new in moves):
            return commits
    return read("--")  # Only the whole repository has the earlier life of a file that was moved into the folder.


def _commits(fields: Sequence[str]) -> Iterator[_Commit]:
    """Paths are taken by their position, since one may look like a status."""
    commit: _Commit | None = None
    remaining = iter(fields)
    for item in remaining:
        if item.startswith(":"):
            if commit:
                yield commit
            commit = (item != ":", [])
        elif commit:
            status, old = item.lstrip("\n")[0], next(remaining)
            commit[1].append((status, old, next(remaining) if status == "R" else old))
    if commit:
        yield commit
