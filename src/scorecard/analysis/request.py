"""What to analyse. How to judge it is in the `Config`."""

from pathlib import Path

from msgspec import Struct

from scorecard.baseline import FILE_NAME
from scorecard.config import Table

DEFAULT_BUDGET_SECONDS = 1800


class Request(Struct, frozen=True, kw_only=True):
    path: Path = Path()
    diff: str | None = None
    """The base to compare with; "" finds it. None is the whole tree."""
    exact_base: bool = False
    """`diff` is itself the commit or tree to compare with, so no merge base is looked for."""
    diff_head: str | None = None
    """A commit to analyse in place of the working tree."""
    paths: tuple[str, ...] | None = None
    fail_on: tuple[str, ...] | None = None
    """The enforced gates, whatever the settings say."""
    also_enforce: tuple[str, ...] = ()
    """Gates to enforce besides those in the settings."""
    budget_seconds: float = DEFAULT_BUDGET_SECONDS
    spec: Path | None = None
    intent: str | None = None
    project: str | None = None
    """The one sub-project to analyse, by name or path."""
    shard: tuple[int, int] = (1, 1)
    """(I, N): try every Nth mutant, starting with the Ith."""
    flags: Table = {}
    """The settings given on the command line, which win over a sub-project's own file too."""
    coverage: tuple[Path, ...] = ()
    """Reports to use in place of measuring."""
    mutation_reports: tuple[Path, ...] = ()
    """Reports to use in place of trying mutants."""
    baseline: Path | None = None
    """A baseline that must exist. Without it the project's own is used, if it has one."""

    @property
    def baseline_path(self) -> Path:
        return self.baseline or self.path / FILE_NAME
