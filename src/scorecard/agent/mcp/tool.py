"""A tool is a struct: its fields are its arguments, and its docstring is what the agent reads."""

from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from scorecard.agent.mcp.project import Project

FilePath = Annotated[str, Meta(min_length=1, max_length=4096, description="From the project's folder, or absolute.")]


class Record(Struct, omit_defaults=True):
    pass


class Answer(Record, kw_only=True):
    notes: tuple[str, ...] = ()
    more: str = ""


class Tool(Struct, forbid_unknown_fields=True, rename="camel"):
    effect: ClassVar[Literal["reads", "stores", "runs", "installs"]] = "reads"
    """It `stores` under `.sc/`, or `runs` the project's own commands."""

    def run(self, project: Project) -> Answer:
        raise NotImplementedError

    def text(self, answer: Answer) -> str:
        """For clients that do not read structured results."""
        return msgspec.json.encode(answer).decode()
