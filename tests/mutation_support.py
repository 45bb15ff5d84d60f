"""Runs the built-in mutator in this process, and lists what came of each mutant."""

from dataclasses import replace
from unittest import mock

from scorecard.analysis import mutation, mutation_bench
from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import load_config

FULL = ("--mutation", "full", "--skip", "lint")


def verdicts(project, *, fast, **settings):
    """Each mutant's status, and how many the fast path left to a fresh run of the suite."""
    seen, fresh = {}, []
    run_builtin, run_suite = mutation.run_builtin, mutation_bench.Bench._run_suite

    def watched(subject, pack, *rest):
        trial = run_builtin(subject, pack if fast else replace(pack, mutant_server=lambda _: None), *rest)
        seen.update({(mutant.file, mutant.line, mutant.after.strip()): mutant.status for mutant in trial.mutants})
        return trial

    def counted(bench, file):
        fresh.append(file)
        return run_suite(bench, file)

    limits = {"mode": "full", "max_mutants": 100_000, "budget_seconds": 7200} | settings
    config = load_config(project, None, {"mutation": limits, "engines": {"lint": False}})
    with (
        mock.patch.object(mutation, "run_builtin", watched),
        mock.patch.object(mutation_bench.Bench, "_run_suite", counted),
    ):
        analyze(Request(path=project, budget_seconds=7200), config)
    return seen, len(fresh)


def counts(run):
    return {name: count for name, count in run.card["mutation"].items() if count and name not in ("status", "score")}
