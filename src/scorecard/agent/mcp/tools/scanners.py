"""The tools that take in outside scanners' findings, or install scanners."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from scorecard.agent.mcp.paging import clipped
from scorecard.agent.mcp.project import Project
from scorecard.agent.mcp.tool import Answer, Tool
from scorecard.analysis.bootstrap import install_tools
from scorecard.analysis.checkup import Item
from scorecard.analysis.ingest import ingest
from scorecard.analysis.starter_config import write_config
from scorecard.formats.scanners import READERS

_MOST_ITEMS = 8


class Stored(Answer, kw_only=True):
    added: int
    duplicates: int
    malformed: int
    unplaced: int
    stored: int


def _ingest(project: Project, report: object, scanner: str, tool: str | None = None) -> Stored:
    data = report.encode() if isinstance(report, str) else msgspec.json.encode(report)
    counts = ingest(project.root, data, scanner=scanner, tool=tool)
    notes = ["list_findings shows them. Each stays until its file changes."] * bool(counts.added)
    notes += ["Unplaced findings name no file of this project, and were not stored."] * bool(counts.unplaced)
    return Stored(**asdict(counts), notes=tuple(notes))


class IngestSarif(Tool):
    """Stores the findings of a SARIF 2.1.0 report, for later scorecards. It only adds: no stored finding is removed or
    made milder. For a large report, run `sc ingest FILE`."""

    effect = "stores"
    sarif_document: dict[str, Any] | str
    source_tool: Annotated[str, Meta(min_length=1, max_length=64, description="The scanner's name, such as codeql.")]

    def run(self, project: Project) -> Stored:
        return _ingest(project, self.sarif_document, "sarif", self.source_tool)


class IngestScannerOutput(Tool):
    """Stores the findings in a scanner's own JSON output, for later scorecards. It only adds: no stored finding is
    removed or made milder. For a large report, run `sc ingest FILE`."""

    effect = "stores"
    scanner: Annotated[str, Meta(min_length=1, max_length=64, description=f"One of: {', '.join(READERS)}.")]
    raw_output: str | dict[str, Any] | list[Any]

    def run(self, project: Project) -> Stored:
        return _ingest(project, self.raw_output, self.scanner)


class Installed(Answer, kw_only=True):
    failed: bool
    installs: tuple[Item, ...]
    still_missing: tuple[Item, ...]


class BootstrapScanner(Tool):
    """Installs the project's missing linter and coverage tool with its own package manager, and writes analyzer.toml if
    there is none. The same as `sc init --tools --yes`. It changes the project and uses the network, so ask the user
    first."""

    effect = "installs"
    dry_run: Annotated[bool, Meta(description="Only say what would be installed.")] = False

    def run(self, project: Project) -> Installed:
        config = project.config()
        with project.progress("installing"):
            result = install_tools(project.root, config, lambda _: not self.dry_run)
        written = "Nothing was changed." if self.dry_run else write_config(project.root)
        is_cut = max(len(result.installs), len(result.still_missing)) > _MOST_ITEMS
        return Installed(
            failed=result.failed,
            installs=_first(result.installs),
            still_missing=_first(result.still_missing),
            notes=(written,),
            more="`sc doctor` lists every tool." if is_cut else "",
        )


def _first(items: list[Item]) -> tuple[Item, ...]:
    failures_first = sorted(items, key=lambda item: item.state != "error")
    return tuple(replace(item, detail=clipped(item.detail)) for item in failures_first[:_MOST_ITEMS])
