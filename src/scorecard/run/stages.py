"""Runs the compile, tests and lint stages of a project, side by side where they share no build folder."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

from scorecard.pack import Missing, Nothing, Step
from scorecard.progress import Progress
from scorecard.run.custom import ANY_FOLDER
from scorecard.run.placement import Placed
from scorecard.run.runner import Runner
from scorecard.run.step import OUT_OF_TIME, Blocked, Outcome, StepRun
from scorecard.run.stop import Stop


@dataclass
class _Stage:
    engine: str
    place: Callable[[], Placed]
    stop: Stop
    build_folder: Future[str | None] = field(default_factory=Future)
    outcome: Future[Outcome] = field(default_factory=Future)


def run_stages(placers: Mapping[str, Callable[[], Placed]], stop: Stop, progress: Progress) -> dict[str, Outcome]:
    """`placers` is by engine, in the order that stages with one build folder must keep."""
    with ThreadPoolExecutor(len(placers) or 1) as pool, ExitStack() as stack:
        stages: dict[str, _Stage] = {}
        for engine, place in placers.items():
            stage = _Stage(engine, place, stack.enter_context(stop.child()))
            stage.outcome = pool.submit(_run, stage, list(stages.values()), progress)
            stages[engine] = stage
        blocked = {"compile", "tests"} <= stages.keys() and stages["compile"].outcome.result().found_problems
        if blocked:
            stages["tests"].stop.fire("blocked")
        outcomes = {engine: stage.outcome.result() for engine, stage in stages.items()}
    if blocked and (outcomes["tests"].runs or not isinstance(outcomes["tests"].instead, Nothing)):
        outcomes["tests"] = Outcome(Blocked())  # even if they had finished: the result must not depend on a race
    return outcomes


def _run(stage: _Stage, earlier: Sequence[_Stage], progress: Progress) -> Outcome:
    step: Step | Missing | Nothing = Nothing("")
    try:
        step, runner, unmeasured = stage.place()
    finally:
        stage.build_folder.set_result(step.build_folder if isinstance(step, Step) else None)
    if not isinstance(step, Step):
        return Outcome(OUT_OF_TIME if stage.stop.reason == "deadline" else step)
    for other in earlier:
        if _must_wait(step.build_folder, other) and other.outcome.result().found_problems and other.engine == "compile":
            return Outcome(Blocked())
    outcome = _carry_out(stage, step, runner, progress)
    return _second_opinion(stage, outcome, unmeasured, progress) if unmeasured else outcome


def _second_opinion(stage: _Stage, moved: Outcome, host: Placed, progress: Progress) -> Outcome:
    """The container may lack something that the tests use. Moving them for their coverage must not fail them."""
    if stage.stop.reason or not (moved.instead or moved.found_problems):
        return moved
    assert isinstance(host.step, Step)
    outcome = _carry_out(stage, host.step, host.runner, progress)
    outcome.runs[:0] = moved.runs
    if not moved.instead and outcome.found_problems and _failures(outcome) == _failures(moved):
        outcome.coverage, outcome.no_coverage = moved.coverage, moved.no_coverage
    return outcome


def _failures(outcome: Outcome) -> set[str]:
    return {test.name for test in outcome.tests if test.outcome == "failed"}


def _carry_out(stage: _Stage, step: Step, runner: Runner, progress: Progress) -> Outcome:
    tools = ", ".join(tool.name for tool in step.tools)
    where = " in the container" if runner.name == "container" else ""
    with progress(stage.engine + (f" ({tools})" if tools else "") + where):
        return StepRun(stage.engine, runner, stage.stop).run(step)


def _must_wait(folder: str | None, other: _Stage) -> bool:
    if folder is None and other.engine != "compile":
        return False
    theirs = other.build_folder.result()
    if theirs == ANY_FOLDER:
        return True
    return theirs is not None and folder in (theirs, ANY_FOLDER)
