"""`sc hook`: one event in, one answer out.

Start-up is most of a hook's time, so each event imports only its own module. Those that PreToolUse always loads
import nothing that `json` and `re` have not: no `pathlib`, `typing` or msgspec.
"""

from importlib import import_module

from scorecard.agent.hooks.protocol import SILENCE, Answer, read_event

_MODULES = {
    "SessionStart": "briefing",
    "PreToolUse": "guard",
    "PostToolUse": "advice",
    "Stop": "stop",
    "SubagentStop": "stop",
}


def answer(data: bytes) -> Answer:
    event = read_event(data)
    if event.name not in _MODULES:
        return SILENCE
    reply: Answer = import_module(f"{__name__}.{_MODULES[event.name]}").answer(event)
    return reply
