"""`integrity.policy`: looser settings, a grown baseline, and new rules that hide code from coverage."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from scorecard import baseline, config, crap_checker
from scorecard.config import Table
from scorecard.engines.crap import BASELINE_SLACK
from scorecard.engines.integrity import omissions
from scorecard.engines.integrity.directions import Comparison, loosened, with_defaults
from scorecard.engines.integrity.edits import Edit, Version
from scorecard.engines.lineage import Identity, pair_rows
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.text import counted, decode, split_lines
from scorecard.workspace.files import path_filter
from scorecard.workspace.layout import Role

_RULE = "integrity.policy"
_NO_BASELINE = baseline.Baseline((), ())
_HARMLESS_OMISSION = re.compile(
    r"(?i)(?<![a-z])(?:tests?|specs?|node_modules|\.?venv|site-packages|dist|coverage|migrations)(?![a-z])"
    r"|pragma|TYPE_CHECKING|__main__|NotImplementedError|abstractmethod|overload"
)
"""Names what is never scored, or code that cannot run in a test."""


def _agent_settings(data: bytes, source: str) -> Table:
    """`.claude-crap.json`, in the shape of `analyzer.toml`."""
    try:
        file = json.loads(decode(data))
        strictness, exclude = str(file.get("strictness", "warn")).lower(), list(map(str, file.get("exclude", ())))
    except (ValueError, AttributeError, TypeError):
        return {}
    return {"agent": {"strictness": strictness}, "scope": {"exclude": exclude}}


_SETTINGS: dict[str, Callable[[bytes, str], Table]] = {
    config.FILE_NAME: config.parse_table,
    crap_checker.FILE_NAME: crap_checker.parse_checker_settings,
    ".claude-crap.json": _agent_settings,
}


def looser_policy(subject: Subject, edits: Sequence[Edit]) -> Iterator[Finding]:
    for path, old, new in _by_path(edits):
        with suppress(ScorecardError):  # Whoever uses a damaged file refuses it, which is no pass.
            if path.name in _SETTINGS:
                yield from _looser_settings(subject, path, old, new)
            elif path.name == baseline.FILE_NAME and new:
                yield from _grown_baseline(subject, old, new)
            elif path.name in omissions.FILE_NAMES and new:
                yield from _new_omissions(path.name, new, edits)


def newly_excluded(edits: Sequence[Edit]) -> Callable[[str], bool]:
    """Whether this very change put a file under `scope.exclude`."""
    filters = []
    for path, *versions in _by_path(edits):
        if path.name in _SETTINGS:
            with suppress(ScorecardError):
                old, new = (with_defaults(_table(path.name, version))["scope.exclude"] for version in versions)
                filters.append((_prefix(path), path_filter(old), path_filter(new)))
    return lambda file: any(
        new(file.removeprefix(prefix)) and not old(file.removeprefix(prefix)) for prefix, old, new in filters
    )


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


def _looser_settings(
    subject: Subject, path: PurePosixPath, old: Version | None, new: Version | None
) -> Iterator[Finding]:
    inherited, prefix = _inherited(subject, path), _prefix(path)
    before, after = (with_defaults(config.overlay(inherited, _table(path.name, version))) for version in (old, new))
    files = [file.removeprefix(prefix) for file in subject.inventory.own_files if file.startswith(prefix)]
    has_tools = not any(pack.catch_all for pack in subject.packs)
    for key, how in loosened(Comparison(before, after, files, has_tools, bool(prefix) or _pack_fits(subject))):
        line = _line_with(new, rf"^[^#]*\b{key.rpartition('.')[2]}\b")
        yield finding(_RULE, f"`{key}` {how}", file=str(path), line=line, symbol=key)


def _pack_fits(subject: Subject) -> bool:
    scored = subject.inventory.paths(Role.SHIPPED, {language for pack in subject.packs for language in pack.languages})
    return 2 * len(scored) >= sum(source.role is Role.SHIPPED for source in subject.inventory.sources)


def _inherited(subject: Subject, path: PurePosixPath) -> Table:
    """What a sub-project's file is laid over."""
    root_file = subject.workspace.root / config.FILE_NAME
    if path.name != config.FILE_NAME or not _prefix(path) or not root_file.is_file():
        return {}
    return {key: value for key, value in config.read_table(root_file).items() if key not in ("pack", "commands")}


def _line_with(version: Version | None, pattern: str) -> int | None:
    lines = split_lines(version.data) if version else []
    return next((number for number, line in enumerate(lines, 1) if re.search(pattern, line)), None)


def _grown_baseline(subject: Subject, old: Version | None, new: Version) -> Iterator[Finding]:
    before = baseline.parse_baseline(old.data, old.path) if old else _NO_BASELINE
    after = baseline.parse_baseline(new.data, new.path)
    files, prefix = set(subject.workspace.files), _prefix(PurePosixPath(new.path))
    earlier, present = (sorted(it.functions, key=lambda row: -row.crap) for it in (before, after))
    pairs = pair_rows(
        [Identity(row.file if prefix + row.file in files else "", row.symbol, row.fingerprint) for row in earlier],
        [Identity(row.file, row.symbol, row.fingerprint) for row in present],
    )
    added = [row.symbol for index, row in enumerate(present) if index not in pairs]
    known, accepted = (Counter((entry.rule, entry.fingerprint) for entry in it.findings) for it in (before, after))
    added += [rule for rule, _ in (accepted - known).elements()]
    if added:
        message = f"The baseline accepts {counted(len(added), 'more finding')}, such as `{added[0]}`"
        yield finding(_RULE, message, file=new.path, evidence={"added": added})
    for row, was in ((present[now], earlier[then]) for now, then in pairs.items()):
        if round(row.crap - was.crap, 6) > BASELINE_SLACK:
            message = f"The baseline allows `{row.symbol}` a CRAP of {row.crap:g}, up from {was.crap:g}"
            yield finding(_RULE, message, file=new.path, symbol=row.symbol)


def _new_omissions(name: str, new: Version, edits: Sequence[Edit]) -> Iterator[Finding]:
    """A rule may have come from another file, as from `.coveragerc` to `pyproject.toml`."""
    olds = [(PurePosixPath(edit.old.path).name, edit.old.data) for edit in edits if edit.old]
    known = {rule for old in olds if old[0] in omissions.FILE_NAMES for rule in omissions.omit_rules(*old)}
    for rule in sorted(omissions.omit_rules(name, new.data) - known):
        if not _HARMLESS_OMISSION.search(rule):
            line = _line_with(new, re.escape(rule))
            yield finding(_RULE, f"Coverage now leaves out `{rule}`", file=new.path, line=line, symbol=rule)
