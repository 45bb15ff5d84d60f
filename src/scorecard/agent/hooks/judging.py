"""Runs the real analysis on the agent's change."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import convert, to_builtins
from msgspec.structs import replace

from scorecard import baseline
from scorecard.agent.hooks.base import files_at, find_base
from scorecard.agent.hooks.blame import failures
from scorecard.agent.hooks.hidden import Hidden
from scorecard.agent.hooks.session import Judgement, Memory, Session, digest
from scorecard.agent.hooks.settings import PROJECT_FILES, config_from, read_settings
from scorecard.agent.hooks.survey import Survey, signature, survey
from scorecard.agent.hooks.wording import failed, no_verdict
from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import Config, Table, overlay
from scorecard.engines.integrity.edits import is_sample
from scorecard.errors import ScorecardError
from scorecard.model import Finding, Scorecard
from scorecard.rules import finding
from scorecard.text import decode
from scorecard.workspace.changes import Changes
from scorecard.workspace.git import Git
from scorecard.workspace.layout import Layout, Role

_FLAGS: Table = {"gates": {"edited": "worse"}}
_WORTH_RETRYING_SECONDS = 60


def judge(session: Session, seen: Survey, deadline: float) -> Memory:
    """An unchanged change keeps its judgement, whether or not it has been committed since."""
    began, change = time.monotonic(), _Change(session, seen)
    quick_key = "" if change.hidden.needs_watching else seen.key
    if change.key in session.memory.changes:
        return replace(session.memory, survey=quick_key)
    judgement = change.judge(deadline)
    if judgement.verdict == "error" and time.monotonic() - began < _WORTH_RETRYING_SECONDS:
        return Memory(judgement=judgement)  # The missing tool may be there next time.
    # What the tests leave behind is no attempt at a fix. But a pass holds only for the tree that was analysed.
    keys = (change.key, _Change(session, survey(session)).key) if judgement.verdict == "fail" else (change.key,)
    return Memory(judgement=judgement, survey=quick_key, changes=keys, ingested=seen.ingested)


class _Change:
    def __init__(self, session: Session, seen: Survey) -> None:
        self._session, self._root = session, session.root
        self._base = find_base(session.git, session.start, seen.head)
        self._changes = Changes(Git(self._root), self._base)
        self._untouched = _untouched(session)
        named = {name for change in self._changes.files for name in (change.path, change.old_path) if name}
        self._files = sorted(name for name in named - self._untouched if not (self._root / name).is_dir())
        self.hidden = Hidden(session, seen, self._base)
        self._concealed = self.hidden.findings(Config().gates.crap_threshold)
        contents = [(name, _content(self._root / name)) for name in self._files]
        self.key = digest([self._base, contents, self._concealed, seen.ingested, read_settings(self._root)])

    def judge(self, deadline: float) -> Judgement:
        if tampering := [*self._damaged_settings()] or (not self._files and self._concealed):
            return failed(tampering)
        if not self._files:
            return Judgement("pass")
        try:
            request, config, card = self._analyze(deadline)
        except ScorecardError as error:
            return failed(self._concealed) if self._concealed else no_verdict(str(error))
        if card.verdict == "error":
            return self._without_verdict(card)
        found, gates = failures(card, replace(request, budget_seconds=_left(deadline)), config, self._changes)
        return self._weighed(found, gates, card)

    def _weighed(self, found: Sequence[Finding], gates: Sequence[str], card: Scorecard) -> Judgement:
        own = [each for each in found if each.engine in ("compile", "tests") or each.file not in self._untouched]
        own = self._concealed + own
        return failed(own, gates, card) if own or gates else Judgement("pass")

    def _without_verdict(self, card: Scorecard) -> Judgement:
        """Breaking the gate is no way through it."""
        loosened = [found for found in card.findings if found.rule == "integrity.policy" and self._session.start]
        return failed([*loosened, *self._concealed]) if loosened or self._concealed else no_verdict(card)

    def _analyze(self, deadline: float) -> tuple[Request, Config, Scorecard]:
        """By the settings as they were, unless those cannot be used: a change does not set its own rules."""
        held, present = self._settings_at_base(), read_settings(self._root)
        if held not in (None, present):
            with suppress(ScorecardError):
                return self._analyze_with(held or {}, deadline)
        return self._analyze_with(present, deadline)

    def _analyze_with(self, settings: dict[str, str], deadline: float) -> tuple[Request, Config, Scorecard]:
        config = convert(overlay(to_builtins(config_from(settings)), _FLAGS), Config)
        request = Request(
            path=self._root,
            diff=self._base,
            exact_base=True,
            also_enforce=("integrity",),
            budget_seconds=_left(deadline),
            flags=_FLAGS,
        )
        return request, config, analyze(request, config)

    def _settings_at_base(self) -> dict[str, str] | None:
        session = self._session
        if session.start is None:
            return None
        stored = files_at(session.git, self._base, session.prefix, PROJECT_FILES)
        return session.start.settings | {name: decode(data) for name, data in stored.items()}

    def _damaged_settings(self) -> Iterator[Finding]:
        """Only where the start is known: otherwise the user may have been editing the file."""
        files = self._files if self._session.start else []
        role = Layout(files).role
        for name in (name for name in files if role(name) is Role.SHIPPED or name in PROJECT_FILES):
            try:
                _parse_if_settings(self._root, name)
            except ScorecardError as error:
                yield finding("integrity.policy", f"The change breaks the gate: {error}", file=name)


def _parse_if_settings(root: Path, name: str) -> None:
    path = root / name
    if is_sample(name):
        return
    if path.name == baseline.FILE_NAME:
        baseline.load_baseline(path)
    elif path.name in PROJECT_FILES and path.is_file():
        config_from({path.name: decode(path.read_bytes())})


def _untouched(session: Session) -> set[str]:
    """Files that only look new, because the snapshot left them out."""
    unstored = session.start.unstored if session.start else {}
    same = (name for name, then in unstored.items() if signature(session.git.folder / name) == then)
    return {name.removeprefix(session.prefix) for name in same if name.startswith(session.prefix)}


def _content(path: Path) -> object:
    if path.is_symlink():
        return os.readlink(path)
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest(), os.access(path, os.X_OK)
    return None


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0.001)
