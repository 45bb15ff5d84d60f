"""Describes a tool to the client."""

import inspect
import re
from typing import Any, get_type_hints

import msgspec

from scorecard.agent.mcp.tool import Tool

_FROM_DOCSTRINGS = ("title", "description")


def tool_name(tool: type[Tool]) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", tool.__name__).lower()


def described(tool: type[Tool]) -> dict[str, Any]:
    return {
        "name": tool_name(tool),
        "description": " ".join((inspect.getdoc(tool) or "").split()),
        "inputSchema": _schema(tool),
        "outputSchema": _schema(get_type_hints(tool.run)["return"]),
        "annotations": {
            "readOnlyHint": tool.effect == "reads",
            "destructiveHint": tool.effect == "installs",
            "openWorldHint": tool.effect == "installs",
        },
    }


def _schema(kind: type) -> Any:
    """With no `$ref`, which not every client follows."""
    (top,), parts = msgspec.json.schema_components([kind], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(inlined, node))
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inlined({key: value for key, value in parts[node["$ref"]].items() if key not in _FROM_DOCSTRINGS})
        # Some clients refuse a list of words that does not name their type.
        return {"type": "string"} | node if "enum" in node else {key: inlined(value) for key, value in node.items()}

    return inlined(top)
