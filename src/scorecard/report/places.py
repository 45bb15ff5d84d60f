"""Places findings for CI systems, which want a path from the repository's top, and a line, for every one."""

from collections.abc import Callable
from functools import cache

from scorecard.model import Finding, Scorecard
from scorecard.report.view import View
from scorecard.workspace.layout import is_manifest

_FALLBACKS = ("analyzer.toml", "CMakeLists.txt", "Makefile", "index.html", "README.md")


def locator(card: Scorecard, view: View) -> Callable[[Finding], tuple[str, int]]:
    """One line, not a function's range: a pull request shows a result only if all its lines are in the diff."""

    @cache
    def anchor(project: str | None) -> str:
        prefix = f"{project}/" if project not in (None, ".") else ""
        folder = view.root and view.root / prefix
        names = sorted(entry.name for entry in folder.glob("*") if entry.is_file()) if folder else []
        known = [*filter(is_manifest, names), *(name for name in _FALLBACKS if name in names)]
        sources = (row.file for row in card.crap.worst if row.file)
        return prefix + known[0] if known else next(sources, prefix + (names or _FALLBACKS)[0])

    def locate(finding: Finding) -> tuple[str, int]:
        line = finding.evidence.get("changed_line") or (finding.span.start_line if finding.span else 1)
        return view.folder_in_repository + (finding.file or anchor(finding.project)), max(line, 1)

    return locate
