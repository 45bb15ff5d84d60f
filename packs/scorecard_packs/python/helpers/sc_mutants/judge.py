"""Picks the tests for a mutant, and says what came of them.

The answer is "unknown" wherever it might differ from that of a fresh run of the whole suite.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import NamedTuple

from .forks import Forks, Suite
from .probes import UNPROBED, Tracer
from .reruns import Reruns
from .swap import Module, load_modules

_FEW_TESTS = 5
_VERDICTS = {"passed": "survived", "failed": "killed", "timeout": "timeout", "unclear": "unknown"}


class Mutant(NamedTuple):
    module: Module
    swaps: list[tuple[FunctionType, CodeType]]
    lines: set[tuple[str, int]]
    seen_by: set[int]
    """The tests that run those lines in this process."""
    may_loop: bool

    def apply(self) -> None:
        for function, code in self.swaps:
            function.__code__ = code


class Judge:
    def __init__(self, suite: Suite, tracer: Tracer, reruns: Reruns | None = None) -> None:
        self.reruns = reruns
        self.at_import = tracer.seen()
        self.modules = load_modules(list(tracer.paths))
        self.files = suite.files
        self.forks = Forks(suite, tracer)
        self.everything = list(range(len(suite.files)))
        self.covering: dict[tuple[str, int], set[int]] = defaultdict(set)
        self.blind: set[int] = set()
        self.shared: set[tuple[str, int]] = set()
        """The lines that run for fixtures and modules that several tests share."""
        self.last_kill: list[int] = []
        """The tests that ran for it."""
        self.sound: list[list[int]] = [self.everything]
        """Sequences of tests that pass with no mutant."""

    def survey(self) -> bool:
        """Learns which tests run which lines. False unless all pass."""
        ending = self.forks.run(self.everything, traced_from=0)
        for test, ran in enumerate(ending.ran):
            for line in ran.lines:
                self.covering[line].add(test)
            if ran.blind:
                self.blind.add(test)
            self.shared |= ran.shared_lines
            self.forks.seconds.append(ran.seconds)
            self.forks.setup_seconds += ran.shared_seconds
        return ending.status == "passed"

    def answer(self, module: Module, line: int) -> str:
        """After a timeout, a test's own processes may still be running."""
        verdict = self.verdict(module, line)
        return "timeout restart" if verdict == "timeout" and self.blind else verdict

    def verdict(self, module: Module, line: int) -> str:
        if module.on_disk() == module.source:
            return _VERDICTS[self.forks.run(self.last_kill or self.everything).status]
        try:
            swaps = module.swaps(line)
        except SyntaxError:
            return "unviable"
        lines = {(module.path, number) for number in (UNPROBED, *module.statements(line))}
        if swaps is None or lines & self.at_import:
            return self.by_rerun(self.reruns, module, line) if self.reruns else "unknown"
        seen_by = {test for each in lines for test in self.covering[each]}
        return self.judged(Mutant(module, swaps, lines, seen_by, module.may_loop(line)))

    def judged(self, mutant: Mutant) -> str:
        if not (mutant.seen_by or self.blind):
            return "unknown"
        answer = self.by_covering_tests(mutant, self.last_killer(mutant)) or self.by_all_tests(mutant.apply)
        if answer == "survived" and not mutant.seen_by:
            return "unknown"  # Nothing shows that the tests' own processes load this copy.
        return answer

    def by_rerun(self, reruns: Reruns, module: Module, line: int) -> str:
        """The project is imported again. One file's tests are tried first, unless they may hang."""
        file = None if module.may_loop(line) else self.likeliest_file(module, line)
        if file and reruns.run(file) == "failed" and reruns.passes_unchanged(module, file):
            self.last_kill = [test for test in self.everything if self.files[test] == file]
            return "killed"
        self.last_kill = []
        status = reruns.run()
        self.forks.suite.forget_output()
        return _VERDICTS[status] if status in ("passed", "unclear") or reruns.passes_unchanged(module) else "unknown"

    def likeliest_file(self, module: Module, line: int) -> str | None:
        """The one whose tests run most of the code near a line."""
        scores: dict[str, float] = defaultdict(float)
        for (path, number), tests in self.covering.items():
            if path == module.path:
                for file in {self.files[test] for test in tests}:
                    scores[file] += 1 / (1 + abs(number - line))
        return max(sorted(scores), key=scores.__getitem__, default=None)

    def by_covering_tests(self, mutant: Mutant, first: list[int]) -> str | None:
        """None if they cannot settle it."""
        covering = mutant.seen_by | self.blind
        tests = [*first, *sorted(covering.difference(first)), *self.followers(covering)]
        again = min(mutant.seen_by or covering, key=self.forks.seconds.__getitem__)
        hasty = bool(first) and not self.blind  # A test that is cut short would leave its processes running.
        status, ran = self.forks.run([*tests, again], mutant.apply, traced_from=len(tests), hasty=hasty)
        if status == "passed":
            # A result that is kept, in a cache or a shared fixture, also reaches tests that never run the line.
            return "survived" if mutant.lines & ran[-1].lines and not mutant.lines & self.shared else None
        if status == "failed" and len(ran) <= len(tests):
            return "killed" if self.is_fair(mutant.module, self.shortened(tests[: len(ran)], mutant.apply)) else None
        return self.after_timeout(mutant, first) if status == "timeout" else None

    def after_timeout(self, mutant: Mutant, first: list[int]) -> str:
        """It counts only with the tests in their own order. One that was cut short may make another fail."""
        if not first:
            return "timeout"
        answer = self.by_covering_tests(mutant, [])
        return answer if answer in ("timeout", "survived") else "unknown"

    def last_killer(self, mutant: Mutant) -> list[int]:
        """It often kills the next mutant too. But where tests may hang, their order decides the verdict."""
        return [] if mutant.may_loop else [test for test in self.last_kill[-1:] if test in mutant.seen_by | self.blind]

    def shortened(self, tried: list[int], mutate: Callable[[], None]) -> list[int]:
        """Only the test that failed, if it fails alone too: that is quicker to check."""
        is_worth_it = len(tried) > _FEW_TESTS and not self.is_sound(tried)
        return tried[-1:] if is_worth_it and self.forks.run(tried[-1:], mutate).status == "failed" else tried

    def is_sound(self, tests: list[int]) -> bool:
        return any(sequence[: len(tests)] == tests for sequence in self.sound)

    def followers(self, covering: set[int]) -> list[int]:
        """The later tests of the same files, which may look at what the covering ones left behind."""
        earliest = {self.files[test]: test for test in sorted(covering, reverse=True)}
        return [test for test, file in enumerate(self.files) if earliest.get(file, test) < test not in covering]

    def by_all_tests(self, mutate: Callable[[], None]) -> str:
        ending = self.forks.run(self.everything, mutate)
        if ending.status == "failed":
            self.last_kill = self.everything[: len(ending.ran)]
        return _VERDICTS[ending.status]

    def is_fair(self, module: Module, tried: list[int]) -> bool:
        """A test may fail only because the tests that it counts on were left out."""
        if not self.is_sound(tried):
            with module.as_it_was():
                if self.forks.run(tried).status != "passed":
                    return False
            self.sound.append(tried)
        self.last_kill = tried
        return True
