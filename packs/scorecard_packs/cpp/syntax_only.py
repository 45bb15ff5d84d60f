"""Without CMake, each source file goes through the compiler's syntax check. No recipe of a Makefile is run."""

import posixpath
import re
import shlex
from functools import partial

from scorecard.pack import Command, Nothing, Plan, Project, Step, Tool
from scorecard_packs.cpp import MAKEFILES
from scorecard_packs.cpp.sources import header_folders, read_errors, units

_VENDORED = ("vendor", "third_party", "third-party", "thirdparty", "3rdparty")
_COMPILERS = {"c": ("CC", "cc", "gcc", "clang"), "c++": ("CXX", "c++", "g++", "clang++")}
_INCLUDED_UNIT = re.compile(r'^\s*#\s*include\s*"([^"]+\.c(?:c|pp|xx)?)"', re.MULTILINE)
_FOR_WINDOWS = re.compile(r"^\s*#\s*(?:if|include\s*<(windows|winsock2)\.h>)", re.MULTILINE | re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(?:override +|export +)?(\w+)\s*[:+?]*=(.*)")
_FLAG = re.compile(r"""-(?:std=[\w+]+|[DI][\w./-]+(?:=[^$`]*)?|pthread|fopenmp)""")
_CONDITIONAL = re.compile(r"\s*(?:(ifn?(?:eq|def))|endif)\b")
_VARIABLE = re.compile(r"\$[({](\w+)[)}]")


def compiler(project: Project, language: str) -> tuple[Tool, list[str]]:
    """The compiler for `c` or `c++`, and the words that start it."""
    variable, *programs = _COMPILERS[language]
    start = project.env.get(variable, "").split() or [next(filter(project.which, programs), programs[0])]
    return Tool(start[-1], (*start, "--version"), "apt-get install g++, or xcode-select --install"), start


def plan_compile(project: Project) -> Plan:
    tools, commands = [], []
    for language, files in units_by_language(project).items():
        tool, start = compiler(project, language)
        argv = [*start, "-fsyntax-only", "-w", *flags(project, language)]
        tools.append(tool)
        commands.append(Command(argv, partial(read_errors, project, generated=True), env={"LC_ALL": "C"}, files=files))
    return [Step(tools, commands)] if commands else Nothing("there are no C or C++ source files to compile")


def units_by_language(project: Project) -> dict[str, list[str]]:
    """Leaves out the files that another includes, and those that are only for Windows."""
    texts = {file: project.text(file) for file in project.sources}
    included = {posixpath.basename(name) for text in texts.values() for name in _INCLUDED_UNIT.findall(text)}
    languages: dict[str, list[str]] = {}
    for file in units(project.sources):
        first = _FOR_WINDOWS.search(texts[file])
        if posixpath.basename(file) not in included and not (first and first[1]):
            languages.setdefault("c" if file.endswith(".c") else "c++", []).append(file)
    return languages


def flags(project: Project, language: str) -> list[str]:
    """The Makefile's, then every folder with headers. Those come after the system's, which they must not hide."""
    words = [word for word in _makefile_words(project) if _FLAG.fullmatch(word)]
    own = [word for word in words if not word.startswith("-std=") or ("++" in word) == (language == "c++")]
    vendored = [
        str(file.relative_to(project.root)) for top in _VENDORED for file in project.root.glob(f"{top}/**/*.h*")
    ]
    folders = header_folders([*project.files, *vendored])
    return [*dict.fromkeys(own), *(word for folder in folders for word in ("-idirafter", folder))]


def _makefile_words(project: Project) -> list[str]:
    """The words of the flag variables that the Makefile sets under no condition."""
    text = next(filter(None, map(project.text, MAKEFILES)), "").replace("\r", "").replace("\\\n", " ")
    values: dict[str, str] = {}
    depth = 0
    for line in text.split("\n"):
        if conditional := _CONDITIONAL.match(line):
            depth += 1 if conditional[1] else -1
        elif depth == 0 and (assignment := _ASSIGNMENT.match(line)):
            values[assignment[1]] = f"{values.get(assignment[1], '')} {assignment[2].partition('#')[0]}".strip()
    line = " ".join(value for name, value in values.items() if re.search("FLAGS|^(?:INC|DEF|STD|CC$|CXX$)", name))
    for _ in range(3):  # variables are seldom nested deeper
        line = _VARIABLE.sub(lambda name: values.get(name[1], "$"), line)
    try:
        return shlex.split(re.sub(r"(?<!\S)(-[DI]) +", r"\1", line))
    except ValueError:
        return []
