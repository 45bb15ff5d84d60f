"""Serves a project's last report on the loopback address, and nothing else."""

import errno
import os
import re
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from msgspec.structs import replace

from scorecard.errors import ScorecardError
from scorecard.model import Scorecard
from scorecard.report.html.page import render, render_notice
from scorecard.report.view import View
from scorecard.store import LAST_SCORECARD, Store

_LOOPBACK = "127.0.0.1"
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
"""Any port, since a tunnel may change it. Any other name could be a site that has pointed its own name here."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Dashboard:
    """The page for whatever ran last in a folder."""

    def __init__(self, root: Path, history: Path, view_of: Callable[[Scorecard], View]) -> None:
        self._name, self._store, self._history, self._view_of = root.name, Store(root), history, view_of
        self._one_at_a_time = threading.RLock()
        self._seen = _modified(self._store.folder / LAST_SCORECARD)
        self._card = self._store.last_scorecard()
        self._previous: Scorecard | None = None
        self._page = "", ""

    def stamp(self) -> str:
        """Changes with each run. The history counts too, as a run adds to it just after saving its scorecard."""
        return f"{_modified(self._store.folder / LAST_SCORECARD)}-{_modified(self._history)}"

    def catch_up(self) -> None:
        with self._one_at_a_time:
            if (now := _modified(self._store.folder / LAST_SCORECARD)) != self._seen:
                self._seen, self._previous, self._card = now, self._card, self._store.last_scorecard()

    def page(self) -> str:
        """Made once a run, so it keeps the source that was measured while the files are being edited."""
        with self._one_at_a_time:
            stamp = self.stamp()
            try:
                if self._page[0] != stamp:
                    self._page = stamp, self._rendered(stamp)
            except (ScorecardError, OSError) as error:
                return render_notice("The report cannot be made", str(error), stamp)
            return self._page[1]

    def _rendered(self, stamp: str) -> str:
        self.catch_up()
        if self._card is None:
            advice = f"Run `sc analyze` in {self._name}. Its report will appear here as soon as it ends."
            return render_notice("No run yet", advice, stamp)
        return render(self._card, replace(self._view_of(self._card), previous=self._previous), stamp)


class Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, dashboard: Dashboard, port: int) -> None:
        self.dashboard = dashboard
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened: {error.strerror}"
            raise ScorecardError(f"port {port} {cause}. Choose another with --port; --port 0 finds one.") from error

    @property
    def address(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_address[1]}/"

    def service_actions(self) -> None:
        """Sees every run, so that the page can compare with the one before even if nobody looked at that."""
        self.dashboard.catch_up()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(error := sys.exception(), ConnectionError):
            print(f"sc: a request failed: {error!r}", file=sys.stderr)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        refusal = self._refusal()
        body = (refusal[1] if refusal else self.server.dashboard.page()).encode(errors="replace")
        self._begin({"Content-Length": str(len(body))})
        self.wfile.write(body)

    def do_HEAD(self) -> None:
        """How an open page asks whether there has been another run."""
        self._begin({} if self._refusal() else {"Scorecard-Run": self.server.dashboard.stamp()})

    def log_message(self, format: str, *args: Any) -> None:
        """An open page asks every second, which would flood the terminal."""

    def _refusal(self) -> tuple[HTTPStatus, str] | None:
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "").strip()):
            return HTTPStatus.FORBIDDEN, f"sc serve answers only to {_LOOPBACK} and localhost.\n"
        if self.path.partition("?")[0] != "/":
            return HTTPStatus.NOT_FOUND, "sc serve has one page, at /.\n"
        return None

    def _begin(self, headers: dict[str, str]) -> None:
        refusal = self._refusal()
        self.send_response(refusal[0] if refusal else HTTPStatus.OK)
        kind = {"Content-Type": f"text/{'plain' if refusal else 'html'}; charset=utf-8"}
        for name, value in (_HEADERS | kind | headers).items():
            self.send_header(name, value)
        self.end_headers()


def _modified(path: Path) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
