"""The server's side of the worker processes.

A process, unlike a thread, can be stopped at any point, gives its memory back after a large analysis, and cannot write
to the protocol's stream. One is always kept ready, so that no call waits for Python to start.
"""

import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import msgspec
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from scorecard.agent.mcp.wire import Job, Reply, Running, line

Notify = Callable[[str], Awaitable[None]]

_HEARTBEAT_SECONDS = 5
_CLEAN_UP_SECONDS = 15
_MOST_IDLE = 2
_DIED = "the process that was answering ended early, so there is no result. Try again; the server's log may say why."


class Workers:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._ready: list[Process] = []

    async def ask(self, job: Job, notify: Notify) -> Reply:
        """Cancelling this ends the worker, and with it every command that it has started."""
        try:
            worker = await self._take()
        except OSError as error:
            return Reply(error=f"cannot work in {self._root}: {error.strerror}. Restart the server in the project.")

        async def still_running(doing: str) -> None:
            await notify(doing)
            await self.warm_up()  # for the calls made during this run, and right after it

        reply = Reply(error=_DIED, spent=True)
        try:
            with suppress(anyio.IncompleteRead, anyio.BrokenResourceError, ConnectionError):
                reply = await _converse(worker, job, still_running)
        finally:
            with anyio.CancelScope(shield=True):
                await self._release(worker, reply.spent)
        return reply

    async def warm_up(self) -> None:
        if not self._ready:
            with suppress(OSError):  # the next call reports it
                self._ready.append(await self._start())

    async def close(self) -> None:
        while self._ready:
            await _end(self._ready.pop())

    async def _take(self) -> Process:
        while self._ready:
            if (worker := self._ready.pop()).returncode is None:
                return worker
        return await self._start()

    async def _start(self) -> Process:
        # -P keeps the project's folder off the import path.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "scorecard.agent.mcp.worker"]
        return await anyio.open_process(command, cwd=self._root, stderr=None)

    async def _release(self, worker: Process, spent: bool) -> None:
        if spent or len(self._ready) >= _MOST_IDLE:
            await _end(worker)
            await self.warm_up()
        else:
            self._ready.append(worker)


@asynccontextmanager
async def open_workers(root: Path) -> AsyncIterator[Workers]:
    workers = Workers(root)
    await workers.warm_up()
    try:
        yield workers
    finally:
        with anyio.CancelScope(shield=True):
            await workers.close()


async def _converse(worker: Process, job: Job, notify: Notify) -> Reply:
    assert worker.stdin and worker.stdout
    await worker.stdin.send(line(job))
    messages, started, doing = BufferedByteReceiveStream(worker.stdout), time.monotonic(), job.name
    while True:
        with anyio.move_on_after(_HEARTBEAT_SECONDS):  # clients give up on a call that stays silent
            message = msgspec.json.decode(await messages.receive_until(b"\n", sys.maxsize), type=Running | Reply)
            if isinstance(message, Reply):
                return message
            doing = ", ".join(message.steps) or job.name
        await notify(f"{doing} ({time.monotonic() - started:.0f} s)")


async def _end(worker: Process) -> None:
    with anyio.move_on_after(_CLEAN_UP_SECONDS), suppress(ProcessLookupError):
        worker.terminate()
        await worker.wait()
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.aclose()
