"""`integrity.policy`: looser settings, a grown baseline, and new rules that hide code from coverage."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from pathlib import PurePosixPath

from scorecard import baseline, claude_crap, config, crap_checker
from scorecard.config import Table
from scorecard.engines.crap import BASELINE_SLACK
from scorecard.engines.integrity import omissions
from scorecard.engines.integrity.directions import Comparison, loosened, with_defaults
from scorecard.engines.integrity.edits import Edit, Version
from scorecard.engines.lineage import Identity, pair_rows
from scorecard.errors import ScorecardError
from scorecard.model import Finding
from scorecard.pack import Pack
from scorecard.rules import finding
from scorecard.text import counted, split_lines
from scorecard.workspace.files import Workspace, path_filter
from scorecard.workspace.layout import Role
from scorecard.workspace.sources import Inventory

_RULE = "integrity.policy"
_NO_BASELINE = baseline.Baseline((), ())
_HARMLESS_OMISSION = re.compile(
    r"(?i)(?<![a-z])(?:tests?|specs?|node_modules|\.?venv|site-packages|dist|coverage|migrations)(?![a-z])"
    r"|pragma|TYPE_CHECKING|__main__|NotImplementedError|abstractmethod|overload|\\\.(?:\{3|\\\.)"
)
"""Names what is never scored, or code that cannot run in a test."""


_SETTINGS: dict[str, Callable[[bytes, str], Table]] = {
    config.FILE_NAME: config.parse_table,
    crap_checker.FILE_NAME: crap_checker.parse_checker_settings,
    claude_crap.FILE_NAME: claude_crap.parse_agent_settings,
}


@dataclass(frozen=True)
class Policy:
    workspace: Workspace
    inventory: Inventory
    packs: Mapping[str, Sequence[Pack]]
    edits: Sequence[Edit]

    def findings(self) -> Iterator[Finding]:
        for path, old, new in _by_path(self.edits):
            with suppress(ScorecardError):  # Whoever uses a damaged file refuses it, which is no pass.
                if path.name in _SETTINGS:
                    yield from self._looser_settings(path, old, new)
                elif path.name == baseline.FILE_NAME and new:
                    yield from _grown_baseline(set(self.workspace.files), old, new)
                elif path.name in omissions.FILE_NAMES and new:
                    yield from _new_omissions(path.name, new, self.edits)

    def newly_excluded(self) -> Callable[[str], bool]:
        """Whether this very change put a file under `scope.exclude`."""
        filters = []
        for path, *versions in _by_path(self.edits):
            if path.name in _SETTINGS:
                with suppress(ScorecardError):
                    old, new = (with_defaults(_table(path.name, version))["scope.exclude"] for version in versions)
                    filters.append((_prefix(path), path_filter(old), path_filter(new)))
        return lambda file: any(
            new(file.removeprefix(prefix)) and not old(file.removeprefix(prefix)) for prefix, old, new in filters
        )

    def _looser_settings(self, path: PurePosixPath, old: Version | None, new: Version | None) -> Iterator[Finding]:
        inherited, prefix = self._inherited(path), _prefix(path)
        before, after = (with_defaults(config.overlay(inherited, _table(path.name, it))) for it in (old, new))
        files = [file.removeprefix(prefix) for file in self.inventory.own_files if file.startswith(prefix)]
        has_tools = not any(pack.catch_all for pack in self.packs.get(prefix, ()))
        for key, how in loosened(Comparison(before, after, files, has_tools, self._pack_fits(prefix))):
            line = _line_with(new, *(rf"^[^#]*\b{part}\b" for part in key.split(".")))
            yield finding(_RULE, f"`{key}` {how}", file=str(path), line=line, symbol=key)

    def _pack_fits(self, prefix: str) -> bool:
        languages = {language for pack in self.packs.get(prefix, ()) for language in pack.languages}
        code = [it for it in self.inventory.sources if it.role is Role.SHIPPED and it.path.startswith(prefix)]
        return 2 * sum(source.language in languages for source in code) >= len(code)

    def _inherited(self, path: PurePosixPath) -> Table:
        """What a sub-project's file is laid over."""
        table: Table = {}
        for folder in reversed(path.parent.parents) if path.name == config.FILE_NAME else ():
            if (file := self.workspace.root / folder / path.name).is_file():
                table = config.overlay(table, config.read_table(file))
        return {key: value for key, value in table.items() if key not in ("pack", "commands")}


def _by_path(edits: Sequence[Edit]) -> Iterator[tuple[PurePosixPath, Version | None, Version | None]]:
    """A file that gets another name is deleted under one and new under the other: its name is its meaning."""
    for edit in edits:
        old, new = edit.old, edit.new
        renamed = old and new and PurePosixPath(old.path).name != PurePosixPath(new.path).name
        for before, after in [(old, None), (None, new)] if renamed else [(old, new)]:
            if (version := after or before) and version.role is not Role.TEST:
                yield PurePosixPath(version.path), before, after


def _prefix(path: PurePosixPath) -> str:
    return str(path).removesuffix(path.name)


def _table(name: str, version: Version | None) -> Table:
    return _SETTINGS[name](version.data, version.path) if version else {}


def _line_with(version: Version | None, *patterns: str) -> int | None:
    """Each pattern is looked for from where the one before it was found."""
    lines, found = split_lines(version.data) if version else [], 0
    for pattern in patterns:
        found = next((n for n, line in enumerate(lines, 1) if n >= found and re.search(pattern, line)), found)
    return found or None


def _grown_baseline(files: Set[str], old: Version | None, new: Version) -> Iterator[Finding]:
    before, after = _baseline(old), _baseline(new)
    prefix = _prefix(PurePosixPath(new.path))
    earlier, present = (sorted(it.functions, key=attrgetter("crap"), reverse=True) for it in (before, after))
    pairs = pair_rows(
        [Identity(row.file if prefix + row.file in files else "", row.symbol, row.fingerprint) for row in earlier],
        [Identity(row.file, row.symbol, row.fingerprint) for row in present],
    )
    added = [row.symbol for index, row in enumerate(present) if index not in pairs]
    added += _newly_accepted(before, after)
    if added:
        message = f"The baseline accepts {counted(len(added), 'more finding')}, such as `{added[0]}`"
        yield finding(_RULE, message, file=new.path, evidence={"added": added})
    for now, then in pairs.items():
        row, was = present[now], earlier[then]
        if round(row.crap - was.crap, 6) > BASELINE_SLACK:
            message = f"The baseline allows `{row.symbol}` a CRAP of {row.crap:g}, up from {was.crap:g}"
            yield finding(_RULE, message, file=new.path, symbol=row.symbol)


def _baseline(version: Version | None) -> baseline.Baseline:
    return baseline.parse_baseline(version.data, version.path) if version else _NO_BASELINE


def _newly_accepted(before: baseline.Baseline, after: baseline.Baseline) -> list[str]:
    known, accepted = (Counter((entry.rule, entry.fingerprint) for entry in it.findings) for it in (before, after))
    return [rule for rule, _ in (accepted - known).elements()]


def _new_omissions(name: str, new: Version, edits: Sequence[Edit]) -> Iterator[Finding]:
    """A rule may have come from another file, as from `.coveragerc` to `pyproject.toml`."""
    olds = [(PurePosixPath(edit.old.path).name, edit.old.data) for edit in edits if edit.old]
    known = {rule for old in olds if old[0] in omissions.FILE_NAMES for rule in omissions.omit_rules(*old)}
    for rule in sorted(omissions.omit_rules(name, new.data) - known):
        if not _HARMLESS_OMISSION.search(rule):
            line = _line_with(new, re.escape(rule))
            yield finding(_RULE, f"Coverage now leaves out `{rule}`", file=new.path, line=line, symbol=rule)
