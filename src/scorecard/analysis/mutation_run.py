"""The built-in mutator: tries one pack's mutants, on every core."""

import os
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from scorecard.analysis.mutation_bench import Bench, Pace, Unfit, open_bench
from scorecard.engines.mutation.choose import Planned
from scorecard.engines.mutation.outcome import failure_output
from scorecard.engines.mutation.tally import Trial
from scorecard.engines.subject import Subject
from scorecard.formats.mutant import MutantStatus
from scorecard.model import Check
from scorecard.pack import Nothing, Pack
from scorecard.progress import Progress
from scorecard.rules import unavailable
from scorecard.run.step import Blocked
from scorecard.run.stop import Stop

_MUTANTS_WORTH_A_WORKER = 3
_OUTPUT_LINES = 40
_NEVER_PASSED = (
    "the tests fail in a scratch copy before any mutation",
    "Make the tests pass from another folder, and without earlier build output.",
)
_SPOILED = (
    "after some mutants the tests failed without one, so their kills prove nothing",
    "Look for a flaky test, or one that does not clean up when it fails.",
)
_COPY_FIX = "Make the test command build and load the code by paths that are relative to the project."


def run_builtin(subject: Subject, pack: Pack, planned: Sequence[Planned], stop: Stop, progress: Progress) -> Trial:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = max(1, min(subject.config.mutation.workers or cores, len(planned) // _MUTANTS_WORTH_A_WORKER))
    with stop.child() as own:
        run = _Run(subject, pack, planned, own, progress).carry_out(workers)
    if run.unfit and workers > 1 and not stop.reason:  # The tests may need a port or a database to themselves.
        with stop.child() as own:
            run = _Run(subject, pack, planned, own, progress).carry_out(1)
    return Trial(checks=[_unfit(run.unfit)]) if run.unfit else run.trial()


class _Run:
    def __init__(self, subject: Subject, pack: Pack, planned: Sequence[Planned], stop: Stop, progress: Progress):
        self._subject, self._pack, self._planned, self._stop, self._progress = subject, pack, planned, stop, progress
        self._waiting = deque(enumerate(planned))
        self._statuses: list[MutantStatus] = ["left"] * len(planned)
        self._loaded: dict[str, bool] = {}
        self._pace = Pace()
        self._alone = True
        self.unfit: Unfit | None = None

    def carry_out(self, workers: int) -> "_Run":
        ready, self._alone = threading.Barrier(workers), workers == 1
        with ThreadPoolExecutor(workers) as pool, self._stop.calling(lambda _: ready.abort()):
            try:
                for work in [pool.submit(self._work, ready) for _ in range(workers)]:
                    work.result()
            except BaseException:
                self._stop.fire("interrupted")  # or Ctrl-C would wait for every mutant
                raise
        return self

    def _work(self, ready: threading.Barrier) -> None:
        files = sorted({planned.file for planned in self._planned})
        try:
            with open_bench(self._subject, self._pack, files, self._pace, self._stop) as bench:
                with self._progress("mutation: the tests in a copy"):
                    bench.prepare()
                    ready.wait()
                self._try_each(bench)
                if not self._stop.reason:
                    with self._progress("mutation: the tests once more"):
                        bench.control()
        except Unfit as unfit:
            self.unfit = self.unfit if self._stop.reason else unfit
            self._stop.fire("blocked")
        except threading.BrokenBarrierError:
            return
        except BaseException:
            self._stop.fire("interrupted")
            raise

    def _try_each(self, bench: Bench) -> None:
        while not self._stop.reason:
            try:
                number, planned = self._waiting.popleft()
            except IndexError:
                return
            if self._loaded.get(planned.file, True):
                with self._progress(f"mutant {number + 1}/{len(self._planned)}"):
                    self._statuses[number] = self._try(bench, planned)
                    if bench.contested and not self._alone:
                        raise Unfit(bench.contested)
                    bench.control(if_due=True)

    def _try(self, bench: Bench, planned: Planned) -> MutantStatus:
        """A survivor counts only once the tests have shown that they load its file from the copy."""
        status = bench.try_mutant(planned)
        self._loaded |= dict.fromkeys(bench.proven, True)
        if status == "survived" and planned.file not in self._loaded:
            loaded = bench.is_loaded(planned.file)
            if self._stop.reason:
                return "left"
            self._loaded.setdefault(planned.file, loaded)
        return status

    def trial(self) -> Trial:
        """Without coverage, a file that the tests do not load is merely untested, provided that they load another."""
        unloaded = [planned for planned in self._planned if not self._loaded.get(planned.file, True)]
        if bypassed := [planned.file for planned in unloaded if planned.covered or not any(self._loaded.values())]:
            reason = f"the tests do not load {bypassed[0]} from the scratch copy"
            return Trial(checks=[unavailable("mutation", reason, _COPY_FIX, broken=True)])
        ends = zip(self._planned, self._statuses, strict=True)
        trial = Trial([one.ended(status if self._loaded.get(one.file, True) else "uncovered") for one, status in ends])
        if set(self._statuses) == {"left"}:
            fix = "Raise mutation.budget_seconds."
            trial.checks.append(unavailable("mutation", "the time ran out before the first mutant", fix, broken=True))
        return trial


def _unfit(unfit: Unfit) -> Check:
    outcome = unfit.outcome
    if isinstance(outcome.instead, Nothing) and not isinstance(outcome.instead, Blocked):
        return Check("mutation", "skipped", f"no test ran: {outcome.instead.reason}")
    output = "\n".join(failure_output(outcome).split("\n")[-_OUTPUT_LINES:])
    return unavailable("mutation", *(_SPOILED if unfit.any_longer else _NEVER_PASSED), broken=True, output=output)
