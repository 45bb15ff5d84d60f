"""Which solutions and projects there are, and which of them hold tests."""

import posixpath
import re
from pathlib import PurePosixPath

from scorecard.pack import Project

_LISTED = re.compile(r'"([^"]+\.(?:cs|fs|vb)proj)"')
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TEST_SDK = re.compile(
    r'(?:Include|Sdk|Name)="(?:Microsoft\.NET\.Test\.Sdk|MSTest(?:\.Sdk[^"]*)?|xunit\.v3(?:\.mtp-v\d)?|TUnit)"'
    r"|<IsTestProject>\s*true",
    re.IGNORECASE,
)
_NOT_TESTS = re.compile(r"<IsTestProject>\s*false", re.IGNORECASE)
_TEST_ATTRIBUTE = re.compile(r"^\s*\[(?:Fact|Theory|Test|TestCase|TestMethod)\b", re.MULTILINE)


def build_targets(project: Project) -> list[str]:
    """The root's solutions; else the root's projects and the test projects; else every project."""
    if solutions := _solutions(project):
        return solutions
    projects = project.matching("*.csproj")
    at_root = [file for file in projects if "/" not in file]
    return list(dict.fromkeys([*at_root, *suite_projects(project)])) if at_root else projects


def _solutions(project: Project) -> list[str]:
    """A .slnx replaces the .sln that it was made from."""
    files = [file for file in project.matching("*.sln", "*.slnx") if "/" not in file]
    return [file for file in files if f"{file}x" not in files]


def suite_projects(project: Project) -> list[str]:
    listed = [name.replace("\\", "/") for file in _solutions(project) for name in _LISTED.findall(project.text(file))]
    files = dict.fromkeys(map(posixpath.normpath, listed)) or project.matching("*.csproj")
    return [file for file in files if _holds_tests(project, file)]


def _holds_tests(project: Project, file: str) -> bool:
    own = _COMMENT.sub("", project.text(file))
    if _NOT_TESTS.search(own):
        return False
    if _TEST_SDK.search(own):
        return True
    # Shared settings apply under conditions that only MSBuild can work out, so look for the tests themselves.
    folder = posixpath.dirname(file)
    sources = project.matching(f"{folder}/*.cs") if folder else ()
    return bool(_TEST_SDK.search(settings(project, file))) and any(
        _TEST_ATTRIBUTE.search(project.text(source)) for source in sources
    )


def settings(project: Project, file: str) -> str:
    """A project's text, with that of the shared settings above it."""
    shared = [
        str(path.relative_to(project.root))
        for folder in PurePosixPath(file).parents
        for pattern in ("*.props", "*.targets")
        for path in (project.root / folder).glob(pattern)
    ]
    text = "\n".join(map(project.text, [file, *shared]))
    return re.sub(r"<PackageVersion\b[^>]*>", "", _COMMENT.sub("", text))  # a version alone references nothing
