"""Which files are compiled on their own, where their headers are, and what the compiler says of them."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from scorecard.formats.diagnostics import located
from scorecard.formats.records import Diagnostic
from scorecard.pack import Missing, Output, Project, Reading

_UNITS = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")
_HEADERS = (".h", ".hh", ".hpp", ".hxx")
_NO_HEADER = re.compile(r"(\S+): No such file or directory|'(\S+)' file not found.*")


def units(files: Iterable[str]) -> list[str]:
    return [file for file in files if file.endswith(_UNITS)]


def header_folders(files: Iterable[str]) -> list[str]:
    """Each folder with a header in it or below it, nearest to the root first."""
    folders = {"."}
    for file in files:
        if file.endswith(_HEADERS):
            while file := posixpath.dirname(file):
                folders.add(file)
    return sorted(folders, key=lambda folder: (folder.count("/"), folder))


def read_errors(project: Project, output: Output, *, generated: bool = False) -> Reading:
    """`generated` says that the build may make headers of its own, which have not been made."""
    if output.exit_code == 0:
        return Reading()
    errors = located.read(line for line in output.lines() if "error: " in line)
    absent = {error: header for error in errors if (header := _absent_header(project, error, generated))}
    if absent and len(absent) == len(errors):
        return Reading(instead=_lacking(list(absent.values())))
    return Reading([error for error in errors if error not in absent])


def _absent_header(project: Project, error: Diagnostic, generated: bool) -> str | None:
    """A header in angle brackets is a dependency. One in quotes is the project's own, so its absence is an error."""
    if not (match := _NO_HEADER.fullmatch(error.message)):
        return None
    header = match[1] or match[2]
    if generated and _may_be_generated(project, posixpath.basename(header)):
        return header
    own = project.matching(header, f"*/{header}")
    return header if not own and f"<{header}>" in project.text(error.file or "") else None


def _may_be_generated(project: Project, name: str) -> bool:
    recipes = project.matching("*[Mm]akefile*", "*.mk", "configure*", "meson.build")
    rule = re.compile(rf"{re.escape(name)}(?:[^\n=:]*:|\.in\b|[\]')])|> *\S*{re.escape(name)}")
    made = name == "config.h" or name.endswith((".tab.h", ".pb.h")) or project.matching(f"*{name}.in")
    return bool(made) or any(rule.search(project.text(recipe)) for recipe in recipes)


def _lacking(headers: Sequence[str]) -> Missing:
    return Missing(
        f"the header {headers[0]} is not there",
        "Install the library's development package, or run the step of the build that generates the header.",
    )
