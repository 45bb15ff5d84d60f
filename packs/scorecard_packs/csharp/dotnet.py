"""Starts `dotnet` so that it reports to nobody and leaves no server running, and reads MSBuild's errors."""

import re
from collections.abc import Sequence

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Missing, Output, Reader, Reading, Step, Tool

_DOTNET = Tool("the .NET SDK", ("dotnet", "--version"), "the version that global.json names, from dot.net/download")
_ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "TESTINGPLATFORM_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_CLI_UI_LANGUAGE": "en",
    "DOTNET_CLI_USE_MSBUILD_SERVER": "0",
    "MSBUILDDISABLENODEREUSE": "1",
    "MSBUILDTERMINALLOGGER": "off",
    # MSBuild reads these two as properties.
    "UseSharedCompilation": "false",
    "UseRazorBuildServer": "false",
}
_ERROR = re.compile(
    r"\s*(?P<file>.*?)(?:\((?P<line>\d+)[\d,]*\))? ?: error (?P<code>[A-Za-z]+\d+)?: (?P<message>.*?)"
    r"(?: \[[^\[\]]*(?:proj|\.slnx?)\b[^\[\]]*\])?"
)
_NOT_RESTORED = re.compile(r"NU1(?:10[0-3]|301)|MSB4236|NETSDK1004")
_WRONG_SDK = re.compile(r"NETSDK1(?:045|100|147|178)|MSB3644")


def dotnet(arguments: Sequence[str], read: Reader, found: Sequence[int] = (1,)) -> Command:
    return Command(["dotnet", *arguments], read, found, env=_ENVIRONMENT)


def step(commands: Sequence[Command]) -> Step:
    return Step([_DOTNET], commands, build_folder="obj")


def read_build(output: Output) -> Reading:
    if output.exit_code == 0:
        return Reading()
    matches = (_ERROR.fullmatch(line) for line in output.lines() if " error " in line)
    errors = list(dict.fromkeys(_diagnostic(match) for match in matches if match))
    for error in errors:
        if _NOT_RESTORED.fullmatch(error.code or ""):
            return Reading(instead=not_restored(error.message))
        if _WRONG_SDK.fullmatch(error.code or ""):
            fix = "Install the SDK or workload that the project targets."
            return Reading(instead=Missing(f"this .NET SDK cannot build the project ({error.message})", fix))
    return Reading(errors)


def not_restored(cause: str) -> Missing:
    fix = "Check the network and nuget.config, then run: dotnet restore"
    return Missing(f"NuGet cannot restore a package ({cause})", fix)


def _diagnostic(match: re.Match[str]) -> Diagnostic:
    file = match["file"] if "." in match["file"] else None  # or else it is a tool's name, such as CSC
    return Diagnostic(match["message"], file, int(match["line"]) if match["line"] else None, match["code"])
