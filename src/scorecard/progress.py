"""How long work tells its caller what is going on."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[str], AbstractContextManager[object]]
"""`with progress("tests"):` marks a running step. Steps overlap, and are entered from several threads."""


def silent(_: str) -> AbstractContextManager[object]:
    return nullcontext()
