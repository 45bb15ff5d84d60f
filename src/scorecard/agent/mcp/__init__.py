"""`sc-mcp`: Scorecard as an MCP server on stdio.

`server` speaks the protocol and hands each request to a `worker` process, which runs the `tools`.
"""

import argparse
import gc
import os
import signal
from pathlib import Path

from scorecard import __version__, use_utf8


def main() -> int:
    use_utf8()
    parser = argparse.ArgumentParser(prog="sc-mcp", description="Scorecard's MCP server, on stdio. An agent starts it.")
    parser.add_argument("path", nargs="?", default="", help="the project's folder (default: $CLAUDE_PROJECT_DIR, or .)")
    parser.add_argument("--version", action="version", version=f"sc-mcp {__version__}")
    path = parser.parse_args().path
    named = "" if path.startswith("${") else path  # a client's variable that it did not fill in
    named = named or os.environ.get("CLAUDE_PROJECT_DIR", "")
    if named and not os.path.isdir(named):
        parser.error(f"there is no folder {named}. Name the project's folder.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # workers notice that the server has gone, and clean up
    import anyio

    anyio.run(_serve, Path(named).resolve())
    return 0


async def _serve(root: Path) -> None:
    from scorecard.agent.mcp.workers import open_workers

    async with open_workers(root) as workers:  # first, so that one warms up while the SDK loads
        gc.disable()  # loading makes many objects and no garbage
        from scorecard.agent.mcp.server import serve

        gc.freeze()
        gc.enable()
        await serve(workers)
