"""Answers sc's questions about mutants. See `Pack.mutant_server`.

The answer is "unknown" wherever it might differ from that of a fresh run of the whole suite.
"""

from __future__ import annotations

import gc
import json
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from .forks import Forks, Suite
from .probes import UNPROBED, Tracer
from .swap import Module, load_modules

STAGE = Path(__file__).parents[2]
PATHS: dict[str, str] = json.loads((STAGE / "files.json").read_bytes())
TRACER = Tracer(list(PATHS.values()))
TRACER.install()
_FEW_TESTS = 5
_VERDICTS = {"passed": "survived", "failed": "killed", "timeout": "timeout", "unclear": "unknown"}


def serve(suite: Suite) -> None:
    if not suite.files or threading.active_count() > 1:  # A fork has no other threads.
        return
    warm_up()
    judge = Judge(suite)
    if judge.survey():
        with open(STAGE / "questions") as questions, open(STAGE / "answers", "w") as answers:
            print("ready", file=answers, flush=True)
            for question in questions:
                file, line = json.loads(question)
                print(judge.verdict(judge.modules[PATHS[file]], line), file=answers, flush=True)


def warm_up() -> None:
    """freezegun indexes every loaded module when it is first used, which each fork would do again."""
    if "freezegun" in sys.modules:
        with sys.modules["freezegun"].freeze_time():
            pass


class Judge:
    def __init__(self, suite: Suite) -> None:
        self.at_import = TRACER.seen()
        self.modules = load_modules(list(PATHS.values()))
        self.files = suite.files
        self.forks = Forks(suite, TRACER)
        self.everything = list(range(len(suite.files)))
        self.covering: dict[tuple[str, int], set[int]] = defaultdict(set)
        self.blind: set[int] = set()
        self.shared: set[tuple[str, int]] = set()
        """The lines that run for fixtures and modules that several tests share."""
        self.last_kill: list[int] = []
        """The tests that ran for it."""
        self.sound: list[list[int]] = [self.everything]
        """Sequences of tests that pass with no mutant."""
        sys.dont_write_bytecode = True
        gc.freeze()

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

    def verdict(self, module: Module, line: int) -> str:
        if module.on_disk() == module.source:
            return _VERDICTS[self.forks.run(self.last_kill or self.everything).status]
        lines = {(module.path, number) for number in (UNPROBED, *module.statements(line))}
        try:
            swaps = module.swaps(line)
        except SyntaxError:
            return "unviable"
        if swaps is None or lines & self.at_import or not self.tests_of(lines):
            return "unknown"

        def mutate() -> None:
            for function, code in swaps:
                function.__code__ = code

        answer = self.by_covering_tests(module, line, lines, mutate) or self.by_all_tests(mutate)
        if answer == "survived" and not any(self.covering[line] for line in lines):
            return "unknown"  # Nothing shows that the tests' own processes load this copy.
        # A test's own processes may still be running.
        return "timeout restart" if answer == "timeout" and self.blind else answer

    def tests_of(self, lines: set[tuple[str, int]]) -> set[int]:
        return self.blind.union(*(self.covering[line] for line in lines))

    def by_covering_tests(
        self, module: Module, line: int, lines: set[tuple[str, int]], mutate: Callable[[], None]
    ) -> str | None:
        """None if they cannot settle it."""
        covering = self.tests_of(lines)
        # The last killer often kills its neighbour too. But where tests may hang, their order decides the verdict.
        first = [] if module.may_loop(line) else [test for test in self.last_kill[-1:] if test in covering]
        tests = [*first, *sorted(covering.difference(first)), *self.followers(covering)]
        again = min(covering - self.blind or covering, key=self.forks.seconds.__getitem__)
        ending = self.forks.run([*tests, again], mutate, traced_from=len(tests))
        if ending.status == "passed":
            # A result that is kept, in a cache or a shared fixture, also reaches tests that never run the line.
            return "survived" if lines & ending.ran[-1].lines and not lines & self.shared else None
        if ending.status == "timeout" and not first:
            return "timeout"
        is_kill = ending.status == "failed" and len(ending.ran) <= len(tests)
        return "killed" if is_kill and self.is_fair(module, self.shortened(tests[: len(ending.ran)], mutate)) else None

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
