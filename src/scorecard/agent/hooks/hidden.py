"""Work that git no longer shows, and that an analysis would therefore miss."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from scorecard import formula
from scorecard.agent.hooks.base import files_at
from scorecard.agent.hooks.protected import POLICY_FILES
from scorecard.agent.hooks.session import Session
from scorecard.agent.hooks.survey import Survey
from scorecard.languages import language_of
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.syntax import parse_files
from scorecard.text import decode, split_lines
from scorecard.workspace.git import split_names
from scorecard.workspace.layout import Layout, Role

_MOST_FILES = 500
_RULE = "integrity.policy"


class Hidden:
    """Paths are from the repository's top."""

    def __init__(self, session: Session, seen: Survey, base: str) -> None:
        self._session, self._git, self._base, self._start = session, session.git, base, session.start
        self._ignored = [name for name in seen.ignored if name.startswith(session.prefix)]
        self._visible = self._git.files()
        self._layout = Layout([*self._visible, *self._ignored])
        known = set(self._start.overlooked if self._start else seen.overlooked)
        self._overlooked = [name for name in seen.overlooked if name not in known and name.startswith(session.prefix)]
        self._newly_ignored = dict(self._under_new_rules(list(filter(self._may_ship, self._ignored))))

    @property
    def needs_watching(self) -> bool:
        """Whether there is a folder in which a survey would not see a change."""
        return bool(self._newly_ignored)

    def findings(self, threshold: float) -> list[Finding]:
        reasons = {
            **dict(self._risky_code(threshold)),
            **dict.fromkeys(self._ignored_settings(), "These settings changed, in a file that git ignores"),
            **dict.fromkeys(filter(self._is_fresh, self._overlooked), "Git was told to overlook changes to this file"),
        }
        action = "Let git see the file, or have a person approve it."
        prefix = self._session.prefix
        return [finding(_RULE, why, file=name.removeprefix(prefix), action=action) for name, why in reasons.items()]

    def _may_ship(self, name: str) -> bool:
        probe = f"{name}a.py" if name.endswith("/") else name
        installed = os.path.exists(f"{self._git.folder}/{name}pyvenv.cfg")
        return bool(language_of(probe)) and self._layout.role(probe) is Role.SHIPPED and not installed

    def _under_new_rules(self, names: Sequence[str]) -> Iterator[tuple[str, str]]:
        listed = os.fsencode("".join(f"./{name}\0" for name in names))
        fields = split_names(self._git.attempt("check-ignore", "-v", "-z", "--stdin", stdin=listed)) if names else []
        old = files_at(self._git, self._base, "", set(fields[::4]))
        for source, pattern, name in zip(fields[::4], fields[2::4], fields[3::4], strict=True):
            if self._is_new_rule(source, pattern, old):
                yield name.removeprefix("./"), f"`{pattern}` in {source}"

    def _is_new_rule(self, source: str, pattern: str, old: Mapping[str, bytes]) -> bool:
        if source in old:
            return pattern.strip() not in map(str.strip, split_lines(old[source]))
        return source in self._visible or self._is_fresh(source)

    def _is_fresh(self, name: str) -> bool:
        path = self._git.folder / name
        return self._start is not None and path.is_file() and path.stat().st_ctime_ns > self._start.time_ns

    def _ignored_settings(self) -> Iterator[str]:
        accepted = self._start.settings if self._start else {}
        for name in self._ignored:
            if os.path.basename(name) in POLICY_FILES and self._is_fresh(name):
                text = decode((self._git.folder / name).read_bytes())
                if text != accepted.get(name.removeprefix(self._session.prefix)):
                    yield name

    def _risky_code(self, threshold: float) -> Iterator[tuple[str, str]]:
        """Ignoring scratch files and build output is ordinary, so only code that would need tests counts."""
        rules = dict(islice(self._ignored_sources(), _MOST_FILES))
        for facts in parse_files(self._git.folder, list(rules), outline=True) if rules else ():
            if risky := [row for row in facts.functions if formula.percent_needed(row.cc, threshold) != 0]:
                yield facts.path, f"A new ignore rule, {rules[facts.path]}, hides {risky[0].symbol} from the gate"

    def _ignored_sources(self) -> Iterator[tuple[str, str]]:
        compiled = {Path(name).stem for name in self._visible if name.endswith((".ts", ".tsx", ".jsx", ".vue"))}
        for entry, rule in self._newly_ignored.items():
            for name in filter(self._may_ship, _files_under(self._git.folder, entry)):
                is_output = name.endswith("js") and Path(name).stem in compiled
                if not is_output and (self._start is None or self._is_fresh(name)):
                    yield name, rule


def _files_under(top: Path, entry: str) -> Iterator[str]:
    if not entry.endswith("/"):
        yield entry
    for folder, _, names in os.walk(top / entry):
        yield from (os.path.relpath(f"{folder}/{name}", top) for name in names)
