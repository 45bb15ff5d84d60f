import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from support import BIN, environment, require

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop in this thread, so it is stopped before other tests start theirs."""
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails on any console message, script error, dialog or request for something else."""
    context, troubles = browser.new_context(), []

    def visit(address):
        page, own = context.new_page(), address.partition("#")[0]
        page.on("request", lambda request: request.url == own or troubles.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(str(trouble)))
        page.goto(address)
        return page

    yield visit
    context.close()
    assert troubles == []


@pytest.fixture
def serve():
    """Starts `sc serve` on a free port, and gives its process and address."""
    started = []

    def serve(tree):
        argv = [BIN / "sc", "serve", "--port", "0"]
        process = subprocess.Popen(argv, cwd=tree.path, env=environment(), stdout=subprocess.PIPE, text=True)
        started.append(process)
        return process, next(word for word in process.stdout.readline().split() if word.startswith("http:"))

    yield serve
    for process in started:
        process.terminate()
        process.communicate()
