"""The protocol. This is the only module that imports the SDK.

It uses the SDK's low-level server, since the high-level one drops unknown arguments without a word.
"""

import itertools
from typing import Any

from mcp import MCPError, stdio_server, types
from mcp.server import Server, ServerRequestContext

from scorecard import __version__
from scorecard.agent.mcp.wire import Job, Reply
from scorecard.agent.mcp.workers import Workers

_INSTRUCTIONS = (
    "Scorecard gives one verdict on this project: does it build, do its tests pass, is its complex code really tested, "
    "does it leak a secret. Call analyze_diff before you call a change done, and explain on a finding to see what "
    "would pass. A verdict of `error` means that a check could not run, and is never a pass. Fix findings: do not "
    "suppress them, weaken tests or loosen analyzer.toml. When an answer has `more`, that says how to get the rest."
)

Context = ServerRequestContext[Any]


class _Handlers:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def list_tools(self, context: Context, _: object) -> types.ListToolsResult:
        return types.ListToolsResult.model_validate(await self._result(context, Job("list_tools")))

    async def call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        reply = await self._ask(context, Job("call_tool", params.name, params.arguments or {}))
        if reply.error is not None:
            return types.CallToolResult(content=[types.TextContent(type="text", text=reply.error)], is_error=True)
        return types.CallToolResult.model_validate(reply.result)

    async def list_resources(self, context: Context, _: object) -> types.ListResourcesResult:
        return types.ListResourcesResult.model_validate(await self._result(context, Job("list_resources")))

    async def list_templates(self, _context: Context, _: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def read(self, context: Context, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        return types.ReadResourceResult.model_validate(await self._result(context, Job("read_resource", params.uri)))

    async def _result(self, context: Context, job: Job) -> dict[str, Any]:
        reply = await self._ask(context, job)
        if reply.error is not None:
            raise MCPError(types.INTERNAL_ERROR if reply.spent else types.INVALID_PARAMS, reply.error)
        return reply.result

    async def _ask(self, context: Context, job: Job) -> Reply:
        ticks = itertools.count(1)
        return await self._workers.ask(job, lambda doing: context.session.report_progress(next(ticks), None, doing))


async def serve(workers: Workers) -> None:
    handlers = _Handlers(workers)
    server = Server(
        "sc",
        title="Scorecard",
        version=__version__,
        instructions=_INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_templates,
        on_read_resource=handlers.read,
    )
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
