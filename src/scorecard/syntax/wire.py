"""The messages between the pool and its workers."""

from typing import IO

from msgspec import Struct, msgpack

from scorecard.facts import FileFacts

_LENGTH_BYTES = 4


class Job(Struct, frozen=True, kw_only=True):
    path: str = ""
    data: bytes = b""
    want: tuple[str, ...]
    outline: bool
    seconds: float


def send(pipe: IO[bytes], message: Job | FileFacts) -> None:
    payload = msgpack.encode(message)
    pipe.write(len(payload).to_bytes(_LENGTH_BYTES) + payload)
    pipe.flush()


def send_end(pipe: IO[bytes]) -> None:
    """Closing the pipe would not do: a worker that was forked later holds a copy of it."""
    pipe.write(bytes(_LENGTH_BYTES))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """None when the other end has gone, or has no more to send."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    payload = pipe.read(length)
    return payload if payload and len(payload) == length else None
