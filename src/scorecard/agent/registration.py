"""The events that `sc hook` answers, and how each is to be registered with Claude Code."""

EDIT_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
SHELL_TOOLS = ("Bash", "PowerShell")

STOP_TIMEOUT_SECS = 600
# Claude Code discards the answer of a hook that it has to kill, so the analysis gives up first.
STOP_BUDGET_SECS = 540

# Event: (the tools that it is for, or none for every occasion; its timeout in seconds).
EVENTS: dict[str, tuple[tuple[str, ...], int]] = {
    "SessionStart": ((), 60),
    "PreToolUse": (EDIT_TOOLS + SHELL_TOOLS, 30),
    "PostToolUse": (EDIT_TOOLS, 30),
    "Stop": ((), STOP_TIMEOUT_SECS),
    "SubagentStop": ((), STOP_TIMEOUT_SECS),
}


def hook_settings(command: str) -> dict[str, list[dict[str, object]]]:
    """The `hooks` table of a settings file or a plugin, which runs the shell command `command` on every event."""
    table: dict[str, list[dict[str, object]]] = {}
    for event, (tools, timeout) in EVENTS.items():
        matcher = {"matcher": "|".join(tools)} if tools else {}
        table[event] = [{**matcher, "hooks": [{"type": "command", "command": command, "timeout": timeout}]}]
    return table
