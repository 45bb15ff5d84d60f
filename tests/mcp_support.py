"""Talks to a real `sc-mcp` over stdio, through the SDK's client, from plain synchronous tests."""

import json
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from support import BIN, environment

MODES = {"2026-07-28": {}, "2025-11-25": {"mode": "legacy"}}


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def do(self, method, *args, **kwargs):
        return self.portal.call(partial(getattr(self.client, method), *args, **kwargs))

    def start(self, tool, arguments, **kwargs):
        """A future, which can be cancelled."""
        return self.portal.start_task_soon(partial(self.client.call_tool, tool, arguments, **kwargs))

    def call(self, tool, **arguments):
        """The structured result, which the client has checked against the tool's output schema."""
        result = self.do("call_tool", tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.do("call_tool", tool, arguments)
        assert result.is_error, result.structured_content
        assert "internal error" not in result.content[0].text
        return result.content[0].text

    def read(self, uri):
        return json.loads(self.do("read_resource", uri).contents[0].text)


@contextmanager
def connect(folder, *args, protocol="2026-07-28", **env):
    server = StdioServerParameters(command=str(BIN / "sc-mcp"), args=list(args), cwd=folder, env=environment(**env))
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **MODES[protocol])) as client,
    ):
        yield Agent(portal, client)
