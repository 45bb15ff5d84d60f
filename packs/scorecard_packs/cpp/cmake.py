"""One CMake build, in a folder of sc's own that is kept between runs. All three stages share it."""

import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Later, Missing, Output, Plan, Project, Reading, Step, Tool
from scorecard.text import decode
from scorecard_packs.cpp import LISTS
from scorecard_packs.cpp.sources import read_errors, units
from scorecard_packs.cpp.syntax_only import compiler

JOBS = str(os.cpu_count() or 1)
_INSTALL = "apt-get install cmake make, or brew install cmake"
_CMAKE = Tool("cmake", ("cmake", "--version"), _INSTALL)
_SETTINGS = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "CMAKE_PREFIX_PATH", "CMAKE_TOOLCHAIN_FILE")
_OPTION = re.compile(r"^\s*(?:cmake_dependent_)?option\s*\(\s*(\w+)", re.IGNORECASE | re.MULTILINE)
_BUILDS_TESTS = re.compile(r"(?:\w+_)?(?:BUILD|ENABLE|WITH)_?(?:UNIT_?)?TEST(?:S|ING)?|[^\W_]+_TESTS?", re.IGNORECASE)
_TURNS_OFF = re.compile(r"(?:^|_)(?:NO|SKIP|DISABLE|WITHOUT|INSTALL|FUZZ|SLOW|LONG|NETWORK)_", re.IGNORECASE)
_GLOBS_THE_ROOT = re.compile(r"""GLOB_RECURSE\s[^)]*(?:[\s"](?:\./)?|(?:SOURCE|LIST)_DIR\}/)\*\.""")
_ERROR = re.compile(r"^CMake Error(?: at (.+):(\d+)(?: \(\w+\))?| in .+)?:(.*\n(?:(?:  .*)?\n)*)", re.MULTILINE)
_LACKING = re.compile(
    r"Could NOT find \S+|Could not find a (?:package )?configuration file (?:provided by|for package) \S+"
    r"|By not providing \S+|required packages? (?:was|were) not found|CMake \S+ or higher is required"
    r"|No CMAKE_\w+_COMPILER could be found|(?:Build|Download) step for \S+ failed|Could not find \w+ using"
    r"|Could not find (?:compiler|toolchain file)"
)
_NO_LIBRARY = re.compile(r"(?:cannot find|library not found for) (-l[\w+.-]+)")
_UNDEFINED = re.compile(r"(?:\S*ld: )?(/[^:]+):(\d+):(?:\(\S+\):)? ((?:undefined reference|multiple definition) [^;]*)")


class Unit(msgspec.Struct, frozen=True):
    """An entry of compile_commands.json."""

    file: str
    command: str


class Build:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._ninja = project.ask("ninja", "--version") is not None
        make = [] if self._ninja else [Tool("make", ("make", "--version"), _INSTALL)]
        self._compiler = compiler(project, "c" if all(file.endswith(".c") for file in units(project.files)) else "c++")
        self._tools = [_CMAKE, self._compiler[0], *make]
        # A recursive glob of the root would find the sources that CMake writes to its build folder.
        lasting = not _GLOBS_THE_ROOT.search(project.text(LISTS))
        self.folder = project.kept_folder(
            "cmake" if project.scored else "cmake-plain", self._key() if lasting else None
        )

    def _key(self) -> str:
        """CMake's cache outlives a change to any of these, and would give another result than a fresh checkout."""
        project = self.project
        scripts = [project.text(file) for file in project.matching(f"*{LISTS}", "*.cmake")]
        globbed = units(project.files) if any("GLOB" in script for script in scripts) else []
        versions = [project.ask(*tool.probe) for tool in self._tools]
        return repr([scripts, globbed, versions, [project.env.get(name) for name in _SETTINGS], _coverage_script()])

    def step(self, *then: Later, tools: Sequence[Tool] = ()) -> Step:
        """Brings the build up to date, which costs next to nothing if another stage has done so."""
        return Step([*self._tools, *tools], [self._configure, self.command(), *then], build_folder="cmake")

    def _configure(self) -> list[Command]:
        """Once: the key covers the scripts, and the build configures itself again for any other input."""
        if (self.folder / ("build.ninja" if self._ninja else "Makefile")).exists():
            return []
        argv = ["cmake", "-S", ".", "-B", str(self.folder), "-G", "Ninja" if self._ninja else "Unix Makefiles"]
        argv += ["-Wno-dev", "--no-warn-unused-cli", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        argv += ["-DCMAKE_POLICY_VERSION_MINIMUM=3.5", *(f"-D{option}=ON" for option in self._test_options())]
        if self.project.scored:
            script = self.folder / "sc-coverage.cmake"
            script.write_text(_coverage_script())
            argv.append(f"-DCMAKE_PROJECT_INCLUDE={script}")
        (self.folder / "CMakeCache.txt").unlink(missing_ok=True)  # a failed attempt remembers what it did not find
        return [Command(argv, _read_configure, prepares=True)]

    def _test_options(self) -> list[str]:
        options = _OPTION.findall(self.project.text(LISTS))
        wanted = [name for name in options if _BUILDS_TESTS.fullmatch(name) and not _TURNS_OFF.search(name)]
        return list(dict.fromkeys(["BUILD_TESTING", *wanted]))

    def command(self, *targets: str) -> Command:
        argv = ["cmake", "--build", str(self.folder), "--parallel", JOBS, *(["--target", *targets] if targets else [])]
        argv += ["--", "-k", "0"] if self._ninja else ["--", "-k"]
        return Command(argv, partial(_read_build, self.project), found=(1, 2), env={"LC_ALL": "C"}, prepares=True)

    def text(self, pattern: str) -> str:
        """The text of the build's files that match."""
        return "\n".join(decode(file.read_bytes()) for file in sorted(self.folder.glob(pattern)))

    def units(self) -> dict[str, str]:
        """The command that compiles each file of the project that is built."""
        entries = msgspec.json.decode(self.text("compile_commands.json") or "[]", type=list[Unit])
        return {os.path.relpath(entry.file, self.project.root): entry.command for entry in entries}


def plan_compile(project: Project) -> Plan:
    return [Build(project).step()]


def _coverage_script() -> str:
    return Path(__file__).with_name("coverage.cmake").read_text()


def _read_configure(output: Output) -> Reading:
    if output.exit_code == 0:
        return Reading()
    errors = [
        Diagnostic(" ".join(message.split()), file or None, int(line) if line else None)
        for file, line, message in _ERROR.findall("".join(f"{line}\n" for line in output.lines()))
    ]
    if cause := _LACKING.search("\n".join(error.message for error in errors)):
        fix = "Install it, or name its folder in CMAKE_PREFIX_PATH."
        return Reading(instead=Missing(f"CMake lacks a dependency ({cause[0]})", fix))
    return Reading(errors)


def _read_build(project: Project, output: Output) -> Reading:
    reading = read_errors(project, output)
    if output.exit_code == 0 or reading.instead or reading.diagnostics:
        return reading
    if library := _NO_LIBRARY.search("\n".join(output.lines())):
        return Reading(instead=Missing(f"the linker cannot find {library[1]}", "Install its development package."))
    links = [Diagnostic(link[3], link[1], int(link[2])) for link in map(_UNDEFINED.match, output.lines()) if link]
    return Reading(links) if links else _read_configure(output)
