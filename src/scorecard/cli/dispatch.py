"""Parses a command's arguments and runs it. Every failure leaves through here, as a message and an exit code."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import NoReturn

from scorecard.errors import ScorecardError, unknown

_NO_VERDICT = 2


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ScorecardError(f"{message}\nSee `{self.prog} --help`.")


class _Stopped(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


def dispatch(name: str, arguments: Sequence[str], commands: Mapping[str, str]) -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    gc.set_threshold(100_000)  # Nearly all that a run makes is needed until its end.
    sys.setswitchinterval(0.0002)  # or the thread that starts the tests waits 5 ms after each file that it reads
    try:
        return _run(name, arguments, commands)
    except _Stopped as stopped:
        return _fail("stopped, with no verdict.", 128 + stopped.number)
    except Exception as error:
        # Python's own exit code would be 1, which means a failed gate.
        return report(error, error.exit_code if isinstance(error, ScorecardError) else _NO_VERDICT)
    finally:
        gc.freeze()  # or Python would collect once more on its way out


def report(error: BaseException, code: int) -> int:
    """Says what went wrong on stderr, and returns `code`."""
    if isinstance(error, ScorecardError):
        return _fail(str(error), code)
    if isinstance(error, OSError):
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), code)
    if isinstance(error, KeyboardInterrupt):
        return _fail("stopped, with no verdict.", code)
    if os.environ.get("SC_DEBUG"):
        import traceback

        return _fail("".join(traceback.format_exception(error)), code)
    return _fail(f"internal error: {error!r}\nPlease report it; SC_DEBUG=1 shows the traceback.", code)


def build_parser(name: str, commands: Mapping[str, str]) -> Parser:
    if name not in commands:
        raise ScorecardError(unknown("command", name, commands))
    command = import_module(f"scorecard.cli.{name.replace('-', '_')}")
    parser = Parser(prog=f"sc {name}", description=command.__doc__, allow_abbrev=False)
    parser.set_defaults(run=command.run)
    command.configure(parser)
    return parser


def _run(name: str, arguments: Sequence[str], commands: Mapping[str, str]) -> int:
    if sys.stdout is None:
        raise ScorecardError("standard output is closed. To discard it, redirect it to /dev/null.")
    parser = build_parser(name, commands)
    args, extra = parser.parse_known_args(arguments)
    if extra and extra[0].startswith("--"):
        flags = [word.strip("[]") for word in parser.format_help().split() if word.startswith("--")]
        raise ScorecardError(unknown("option", extra[0].partition("=")[0], dict.fromkeys(flags)))
    if extra:
        parser.error(f"unexpected argument: {extra[0]}")
    code: int = args.run(args)
    return code


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


def _fail(message: str, code: int) -> int:
    from scorecard.engines.secrets import Masker
    from scorecard.text import printable

    lines = Masker((), os.environ).text(message).split("\n")
    print("sc: " + "\n    ".join(map(printable, lines)), file=sys.stderr)
    return code
