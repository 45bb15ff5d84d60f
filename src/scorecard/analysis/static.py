"""Parses each file once, for the rows and for every static engine."""

from collections.abc import Iterator, Sequence

from scorecard.engines import perf, sca, spec, web
from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.model import Check
from scorecard.progress import Progress
from scorecard.rules import turned_off
from scorecard.syntax import parse_files

STATIC_ENGINES: tuple[StaticEngine, ...] = (perf.ENGINE, sca.ENGINE, spec.ENGINE, web.ENGINE)


class StaticRun:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._idle = [(engine, self._idle_reason(engine)) for engine in STATIC_ENGINES]

    def parse(self, scored: Sequence[str]) -> Facts:
        active = [engine for engine, reason in self._idle if reason is None]
        paths = sorted({*scored, *(path for engine in active for path in engine.also_parse(self._subject))})
        want = {extractor for engine in active for extractor in engine.want}
        workspace = self._subject.workspace
        return dict(zip(paths, parse_files(workspace.root, paths, want, cache=workspace.store), strict=True))

    def checks(self, facts: Facts, progress: Progress) -> Iterator[Check]:
        for engine, reason in self._idle:
            with progress(", ".join(engine.names)):
                checks = (
                    [Check(n, "skipped", reason) for n in engine.names] if reason else engine.run(self._subject, facts)
                )
            yield from (c if self._subject.config.runs(c.engine) else turned_off(c.engine) for c in checks)

    def _idle_reason(self, engine: StaticEngine) -> str | None:
        return engine.idle(self._subject) if any(map(self._subject.config.runs, engine.names)) else "turned off"
