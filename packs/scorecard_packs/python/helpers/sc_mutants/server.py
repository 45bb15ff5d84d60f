"""Answers sc's questions about mutants. See `Pack.mutant_server`. Import it before any of the project's code."""

from __future__ import annotations

import gc
import json
import sys
import threading
from pathlib import Path

from .forks import Suite
from .judge import Judge
from .probes import Tracer
from .reruns import Reruns

STAGE = Path(__file__).parents[2]
PATHS: dict[str, str] = json.loads((STAGE / "files.json").read_bytes())
TRACER = Tracer(list(PATHS.values()))
TRACER.install()


def serve(suite: Suite, reruns: Reruns | None = None) -> None:
    if not suite.files or threading.active_count() > 1:  # A fork has no other threads.
        return
    warm_up()
    judge = Judge(suite, TRACER, reruns)
    sys.dont_write_bytecode = True
    gc.freeze()
    if judge.survey():
        if reruns:
            reruns.set_limit()
        answer_questions(judge)


def answer_questions(judge: Judge) -> None:
    with open(STAGE / "questions") as questions, open(STAGE / "answers", "w") as answers:
        print("ready", file=answers, flush=True)
        for question in questions:
            file, line = json.loads(question)
            print(judge.answer(judge.modules[PATHS[file]], line), file=answers, flush=True)


def warm_up() -> None:
    """freezegun indexes every loaded module when it is first used, which each fork would do again."""
    if "freezegun" in sys.modules:
        with sys.modules["freezegun"].freeze_time():
            pass
