"""Claude Code's side of a hook: the event that it sends, and the answers that it understands."""

import json
import os

from scorecard.errors import ScorecardError

FAULT = 1
BLOCK = 2
_LONGEST_TEXT = 9000  # Claude Code replaces a text of over 10,000 characters with a preview.
_USAGE = "`sc hook` reads a Claude Code event, as JSON, on stdin. `sc setup --hooks` registers it."


class Fields:
    """A JSON object. A field that is absent reads as empty; one of the wrong type is an error."""

    def __init__(self, value: object, name: str) -> None:
        if not isinstance(value, dict):
            raise ScorecardError(f"{name} is not a JSON object. {_USAGE}")
        self.raw: dict[str, object] = value

    def text(self, key: str) -> str:
        value = self.raw.get(key)
        if not isinstance(value, str | None):
            raise ScorecardError(f"the event's `{key}` is not a string. {_USAGE}")
        return value or ""

    def path(self, key: str) -> str:
        """Without the characters that no file's name can have."""
        return self.text(key).replace("\0", "?").encode(errors="replace").decode()

    def flag(self, key: str) -> bool:
        return self.raw.get(key) is True


class Event(Fields):
    def __init__(self, value: object) -> None:
        super().__init__(value, "the event")
        self.name = self.text("hook_event_name")
        if not self.name:
            raise ScorecardError(f"the event has no `hook_event_name`. {_USAGE}")
        self.cwd = os.path.abspath(self.path("cwd"))
        self.tool = self.text("tool_name")

    @property
    def input(self) -> Fields:
        return Fields(self.raw.get("tool_input", {}), "`tool_input`")

    @property
    def file(self) -> str:
        """What an edit tool writes to: absolute, with `/`, and with any `..` still in it."""
        name = self.input.path("file_path") or self.input.path("notebook_path")
        return name and os.path.join(self.cwd, os.path.expanduser(name.replace("\\", "/")))

    @property
    def edits(self) -> list[Fields]:
        """One for each piece of new text."""
        several = self.input.raw.get("edits")
        return [Fields(edit, "an edit") for edit in several] if isinstance(several, list) else [self.input]


def read_event(data: bytes) -> Event:
    try:
        return Event(json.loads(data))
    except (ValueError, RecursionError) as error:
        raise ScorecardError(f"the input is not JSON ({error}). {_USAGE}") from error


class Answer:
    def __init__(self, output: dict[str, object] | None = None, reason: str = "") -> None:
        self.output = output
        self.reason = reason
        self.code = BLOCK if reason else 0


SILENCE = Answer()


def block(reason: str) -> Answer:
    return Answer(reason=f"sc: {reason}"[:_LONGEST_TEXT])


def ask(reason: str) -> Answer:
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": f"sc: {reason}"}
    return Answer({"hookSpecificOutput": decision})


def tell_agent(event: Event, text: str, user: str = "") -> Answer:
    """On Stop this makes the agent go on."""
    context = {"hookEventName": event.name, "additionalContext": f"sc: {text}"[:_LONGEST_TEXT]}
    return Answer({"hookSpecificOutput": context, **({"systemMessage": f"sc: {user}"} if user else {})})


def tell_user(line: str) -> Answer:
    return Answer({"systemMessage": f"sc: {line}"[:_LONGEST_TEXT]})
