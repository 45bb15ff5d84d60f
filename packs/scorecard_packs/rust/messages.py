"""Reads what Cargo says while it builds: `--message-format=json`, and its own errors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from scorecard.formats.records import Diagnostic
from scorecard.pack import Missing, Output, Reading
from scorecard.text import decode
from scorecard_packs.rust.cargo import Target, Workspace

_NOT_INSTALLED = {
    r"--locked was passed": Missing("Cargo.lock does not match Cargo.toml", "Run: cargo update --workspace"),
    r"failed to download|download of \S+ failed|failed to (clone|fetch) into|offline mode|--offline was specified": (
        Missing("a crate that it needs cannot be downloaded", "Run: cargo fetch")
    ),
    r"is not supported by the following package|requires rustc \d|feature `edition\d+` is required": Missing(
        "the project needs a newer Rust", "Run: rustup update"
    ),
    r"linker `.*` not found": Missing("there is no linker", "Install a C compiler, such as gcc or clang."),
}
_MANIFEST_ERROR = re.compile(r"^error: (.*)\n(?:.*\n)?? *--> (.*Cargo\.toml):(\d+)", re.MULTILINE)
_ERROR = re.compile(r"^error: (.*(?:\n\nCaused by:\n.*)*)", re.MULTILINE)
PANIC = re.compile(r"panicked at ([^\n]+?):(\d+):\d+:\n(.*)")


class _Expansion(msgspec.Struct, frozen=True):
    span: "_Span"


class _Span(msgspec.Struct, frozen=True):
    file_name: str
    line_start: int
    is_primary: bool
    label: str | None = None
    expansion: _Expansion | None = None


class _Code(msgspec.Struct, frozen=True):
    code: str


class _Message(msgspec.Struct, frozen=True):
    message: str
    level: str
    spans: list[_Span]
    code: _Code | None = None


class Event(msgspec.Struct, frozen=True):
    reason: str
    manifest_path: str = ""
    target: Target | None = None
    message: _Message | None = None
    filenames: list[str] = []
    executable: str | None = None
    success: bool = False


@dataclass
class Build:
    workspace: Workspace
    stderr: str
    succeeded: bool = False
    artifacts: list[Event] = field(default_factory=list)
    """Those of the project's own packages."""
    messages: list[_Message] = field(default_factory=list)

    def reading(self, *, lints: bool = False) -> Reading:
        found = [
            self._diagnostic(message)
            for message in self.messages
            if _is_error(message) or (lints and message.level == "warning" and message.code)
        ]
        if self.succeeded:
            return Reading(diagnostics=_distinct(found))
        return Reading(diagnostics=_distinct(found) or self._cargo_errors(), instead=self._lacking(found))

    def _lacking(self, errors: list[Diagnostic]) -> Missing | None:
        said = "\n".join([self.stderr, *(error.message for error in errors if not error.file)])
        return next((missing for pattern, missing in _NOT_INSTALLED.items() if re.search(pattern, said)), None)

    def _cargo_errors(self) -> list[Diagnostic]:
        """Cargo's own, such as a faulty manifest or a failed build script, are text only."""
        if place := _MANIFEST_ERROR.search(self.stderr):
            return [Diagnostic(place[1], place[2], int(place[3]))]
        if panic := PANIC.search(self.stderr):
            return [Diagnostic(f"a build script panicked: {panic[3].strip()}", panic[1], int(panic[2]))]
        error = _ERROR.search(self.stderr)
        return [Diagnostic(" ".join(error[1].replace("\n\nCaused by", "").split()))] if error else []

    def _diagnostic(self, message: _Message) -> Diagnostic:
        code = message.code.code if message.code else None
        primary = next((span for span in message.spans if span.is_primary), None)
        label = primary.label if primary else None
        text = f"{message.message}: {label}" if label and label not in message.message else message.message
        for span in _call_sites(primary):
            if file := self.workspace.file(span.file_name):
                return Diagnostic(text, file, span.line_start, code)
        return Diagnostic(text, code=code)


def read(workspace: Workspace, output: Output) -> Build:
    build = Build(workspace, decode(output.stderr.read_bytes()))
    own = {package.manifest_path for package in workspace.packages}
    for event in _events(output):
        if event.reason == "build-finished":
            build.succeeded = event.success
            break  # The rest is the output of tests.
        if event.message and (event.manifest_path in own or _is_error(event.message)):
            build.messages.append(event.message)
        elif event.reason == "compiler-artifact" and event.manifest_path in own:
            build.artifacts.append(event)
    return build


def _events(output: Output) -> Iterator[Event]:
    decoder = msgspec.json.Decoder(Event)
    for line in output.lines():
        try:
            yield decoder.decode(line)
        except msgspec.DecodeError:
            continue  # A procedural macro may print anything.


def _is_error(message: _Message) -> bool:
    return message.level.startswith("error") and not message.message.startswith("aborting due to")


def _call_sites(span: _Span | None) -> Iterator[_Span]:
    """A span, then the macro calls that produced it, from the inside out."""
    while span:
        yield span
        span = span.expansion.span if span.expansion else None


def _distinct(found: list[Diagnostic]) -> list[Diagnostic]:
    """A file is compiled once for each target that includes it, in no fixed order."""
    return sorted(set(found), key=lambda each: (each.file or "", each.line or 0, each.message))
