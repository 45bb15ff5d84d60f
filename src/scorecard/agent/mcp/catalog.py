"""Answers one job. Every result and every failure leaves through here, masked."""

import sys
import traceback
from contextlib import nullcontext
from typing import Any

import msgspec

from scorecard.agent.mcp.paging import clipped
from scorecard.agent.mcp.project import Project, masked
from scorecard.agent.mcp.resources import RESOURCES
from scorecard.agent.mcp.schemas import described, tool_name
from scorecard.agent.mcp.tool import Tool
from scorecard.agent.mcp.tools import calculators, findings, runs, scanners, sources
from scorecard.agent.mcp.wire import Job, Reply
from scorecard.errors import ScorecardError, unknown

_TOOLS: tuple[type[Tool], ...] = (
    runs.AnalyzeDiff,
    runs.AnalyzePaths,
    runs.ScoreProject,
    runs.AutoScan,
    findings.ListFindings,
    findings.Explain,
    sources.AnalyzeFileAst,
    sources.RequireTestHarness,
    sources.Hotspots,
    sources.ListProjects,
    calculators.ComputeCrap,
    calculators.ComputeTdr,
    scanners.IngestSarif,
    scanners.IngestScannerOutput,
    scanners.BootstrapScanner,
)
TOOLS = {tool_name(tool): tool for tool in _TOOLS}
_LONGEST_ERROR = 2000


def answer(job: Job, project: Project) -> Reply:
    spent = job.name in TOOLS and _starts_commands(TOOLS[job.name])
    try:
        return Reply(result=_result(job, project), spent=spent)
    except ScorecardError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Exception as error:
        print(masked(traceback.format_exc()), file=sys.stderr)
        message, spent = f"internal error: {error!r}\nPlease report it; the server's log has the traceback.", True
    return Reply(error=clipped(masked(message), _LONGEST_ERROR), spent=spent)


def _result(job: Job, project: Project) -> dict[str, Any]:
    if job.method == "list_tools":
        return {"tools": list(map(described, _TOOLS))}
    if job.method == "list_resources":
        listed = [
            {"uri": uri, "name": each.name, "description": each.description, "mimeType": each.mime_type}
            for uri, each in RESOURCES.items()
        ]
        return {"resources": listed}
    return _call(job, project) if job.method == "call_tool" else _read(job.name, project)


def _call(job: Job, project: Project) -> dict[str, Any]:
    if job.name not in TOOLS:
        raise ScorecardError(unknown("tool", job.name, TOOLS))
    tool = _with_arguments(TOOLS[job.name], job.arguments)
    with project.turn() if _starts_commands(type(tool)) else nullcontext():
        result = masked(tool.run(project))
    return {"content": [{"type": "text", "text": tool.text(result)}], "structuredContent": result}


def _with_arguments(tool: type[Tool], arguments: dict[str, Any]) -> Tool:
    """Some clients send null for an argument that was left out."""
    try:
        return msgspec.convert({name: value for name, value in arguments.items() if value is not None}, tool)
    except msgspec.ValidationError as error:
        names = [f"{field.encode_name}{'' if field.required else '?'}" for field in msgspec.structs.fields(tool)]
        raise ScorecardError(f"{error}. Call it as {tool_name(tool)}({', '.join(names)}).") from error


def _read(uri: str, project: Project) -> dict[str, Any]:
    if uri not in RESOURCES:
        raise ScorecardError(unknown("resource", uri, RESOURCES))
    resource = RESOURCES[uri]
    return {"contents": [{"uri": uri, "mimeType": resource.mime_type, "text": resource.read(project.root)}]}


def _starts_commands(tool: type[Tool]) -> bool:
    return tool.effect in ("runs", "installs")
