"""Answers one Claude Code event, read from stdin. `sc setup --hooks` registers it.

Exit 0: go on. 2: blocked, with the reason on stderr. 1: the hook itself failed, which blocks nothing.
"""

import gc
import json
import sys

from scorecard.agent.hooks import answer
from scorecard.agent.hooks.protocol import FAULT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def configure(parser: "ArgumentParser") -> None:
    """It takes no arguments."""


def run(args: "Namespace | None" = None) -> int:
    gc.set_threshold(100_000)  # Collecting while modules load, and again at exit, is a tenth of an answer's time.
    try:
        reply = answer(b"" if sys.stdin.isatty() else sys.stdin.buffer.read())
    except (Exception, KeyboardInterrupt) as error:
        from scorecard.cli.dispatch import report

        return report(error, FAULT)
    if reply.output:
        print(json.dumps(reply.output))
    if reply.reason:
        print(reply.reason, file=sys.stderr)
    gc.freeze()
    return reply.code
