"""Talks to a command that stays running, a line at a time."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from scorecard.pack import Command
from scorecard.run.runner import Runner
from scorecard.run.stop import Stop


class Server:
    def __init__(self, questions: int, answers: int, stop: Stop) -> None:
        self.stop = stop
        self._questions = questions
        self._answers = answers

    def listen(self) -> str:
        """The next line, or "" once the command has ended."""
        line = b""
        while not line.endswith(b"\n"):
            line += os.read(self._answers, 1)
        return line.decode().strip()

    def ask(self, question: bytes) -> str:
        os.write(self._questions, question + b"\n")
        return self.listen()


@contextmanager
def serve(command: Command, runner: Runner, folder: Path, stop: Stop) -> Iterator[Server]:
    """The command finds two named pipes in `folder`: `questions` and `answers`."""
    with ExitStack() as stack:
        questions, answers = (_pipe(folder / name, stack) for name in ("questions", "answers"))
        with stop.child() as own:

            def run() -> None:
                try:
                    runner.run(command.argv, runner.root / command.cwd, command.env, own)
                finally:
                    os.write(answers, b"\n")

            thread = threading.Thread(target=run)
            thread.start()
            stack.callback(thread.join)
            yield Server(questions, answers, own)


def _pipe(path: Path, stack: ExitStack) -> int:
    """Open at both ends, so that neither side waits for the other to open it."""
    os.mkfifo(path)
    descriptor = os.open(path, os.O_RDWR)
    stack.callback(os.close, descriptor)
    return descriptor
