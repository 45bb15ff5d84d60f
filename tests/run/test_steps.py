import os
from contextlib import closing

import pytest

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic, FileCoverage
from scorecard.pack import Command, Missing, MissingTool, Nothing, Reading, Step, Tool
from scorecard.progress import silent
from scorecard.run.host import HostRunner
from scorecard.run.placement import Placed, choose_step
from scorecard.run.stages import run_stages
from scorecard.run.step import Blocked, Broken
from scorecard.run.stop import Stop

ABSENT = Tool("absent", ["no-such-program"], "get absent")


@pytest.fixture
def run(tree, tmp_path):
    def run(**plans):
        stop = Stop()
        with closing(HostRunner(tree.path, tmp_path, stop, os.environ)) as host:
            placers = {engine: lambda p=plan: Placed(choose_step(p, host), host) for engine, plan in plans.items()}
            return run_stages(placers, stop, silent)

    return run


def shell(line, **options):
    return Command(["sh", "-c", line, "sh"], **options)


def damaged(_=None):
    raise ReportError("cut off")


def test_the_first_step_whose_tools_work_is_run(run):
    outcomes = run(tests=[Step([ABSENT], [shell("exit 1")]), Step([], [shell("true")])], lint=[Step([ABSENT], [])])
    assert (outcomes["tests"].instead, outcomes["tests"].found_problems) == (None, False)
    assert outcomes["lint"].instead == MissingTool("absent is not installed", "Install it: get absent")


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (shell("exit 3"), Broken),
        (shell("kill -9 $$"), Broken),
        (shell("true", read=damaged), Broken),
        (Command(["no-such-program"]), Missing),
        (shell("true", files=[]), Nothing),
        (shell("exit 5", read=lambda _: Reading(instead=Nothing("no tests"))), Nothing),
    ],
)
def test_a_command_that_checked_nothing_never_passes(run, command, kind):
    assert type(run(tests=[Step([], [command])])["tests"].instead) is kind


def test_files_are_given_in_batches_and_never_as_options(run, tree):
    run(lint=[Step([], [shell('echo "$@" >> log', files=["a", "-b", "c"], files_per_run=2)])])
    assert tree.read("log") == "a ./-b\nc\n"


def test_a_failed_preparation_ends_the_step_and_paths_follow_the_commands_folder(run, tree):
    tree.write({"sub/a.c": ""})
    failing = shell("exit 1", cwd="sub", prepares=True, read=lambda _: Reading([Diagnostic("bad", "a.c", 1)]))
    outcome = run(compile=[Step([], [failing, shell("true")])])["compile"]
    assert (outcome.diagnostics, len(outcome.runs)) == ([Diagnostic("bad", "sub/a.c", 1)], 1)


def test_a_failed_build_stops_the_tests_and_blocks_what_shares_its_folder(run):
    build = Step([], [shell("exit 1")], build_folder="out")
    outcomes = run(
        compile=[build], tests=[Step([], [shell("sleep 120")])], lint=[Step([], [shell("true")], build_folder="out")]
    )
    assert [outcomes[engine].instead for engine in ("tests", "lint")] == [Blocked(), Blocked()]


def test_stages_run_side_by_side(run):
    waits = shell("for i in $(seq 600); do test -f linted && exit 0; sleep 0.1; done; exit 1")
    assert not run(tests=[Step([], [waits])], lint=[Step([], [shell("touch linted")])])["tests"].found_problems


def test_coverage_survives_failed_tests_and_its_own_failure_spares_the_tests(run):
    record = FileCoverage(path="a.c")
    collect = shell("test -f ready", read=lambda _: Reading(coverage=[record]))
    step = Step([], [shell("exit 1")], beside=[shell("touch ready")], collect=[collect])
    outcome = run(tests=[step])["tests"]
    assert (outcome.found_problems, outcome.coverage, outcome.no_coverage) == (True, [record], None)
    for options in ({"collect": [shell("exit 1")]}, {"coverage": damaged}):
        outcome = run(tests=[Step([], [shell("true")], **options)])["tests"]
        assert (outcome.instead, outcome.found_problems, type(outcome.no_coverage)) == (None, False, Broken)
