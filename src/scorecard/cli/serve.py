"""Shows the last run's HTML report on this machine, and refreshes it after each run. Ctrl-C stops it."""

import contextlib
import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path

from scorecard.cli.destination import for_page
from scorecard.cli.options import add_config
from scorecard.config import load_config
from scorecard.dashboard import announced, running_address
from scorecard.errors import ScorecardError
from scorecard.history import history_path
from scorecard.report.view import View
from scorecard.workspace.files import existing_folder

DEFAULT_PORT = 5117


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default %(default)s; 0 finds a free one")
    add_config(parser)


def run(args: Namespace) -> int:
    from scorecard.report.html.server import Dashboard, Server

    root = existing_folder(args.path)
    if (running := running_address(root)) and running.endswith(f":{args.port}/"):
        raise ScorecardError(f"port {args.port} is in use by this project's dashboard. Open {running}")
    config = load_config(root, args.config)
    dashboard = Dashboard(root, history_path(root, config), partial(for_page, View(root=root), root, config))
    with (
        contextlib.suppress(KeyboardInterrupt),
        Server(dashboard, args.port) as server,
        announced(root, server.address, server.server_address[1]),
    ):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)  # being stopped is how a server ends well
        print(f"The dashboard is at {server.address} (Ctrl-C stops it)", flush=True)
        server.serve_forever()
    return 0


def _port(value: str) -> int:
    if value.isdecimal() and int(value) <= 65_535:
        return int(value)
    raise ArgumentTypeError(f"`{value}` is not a port from 0 to 65535")
