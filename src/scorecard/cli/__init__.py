"""The command line. Each command is a module with `configure(parser)` and `run(args) -> int`, imported on use."""

import sys

from scorecard import __version__, use_utf8

COMMANDS = {
    "analyze": "build, test, lint and score a project",
    "check": "gate CRAP on existing coverage reports; runs no tool",
    "explain": "explain a finding, a rule, or the function at FILE:LINE",
    "baseline": "accept today's findings, so that only new ones fail",
    "trend": "show how past runs have moved",
    "serve": "show the HTML report on this machine, refreshed after each run",
    "ingest": "store an outside scanner's findings",
    "projects": "list the sub-projects of a monorepo",
    "merge": "join the scorecards of several CI jobs",
    "hotspots": "rank the files where a test pays most",
    "complexity": "list functions and their complexity; runs no tool",
    "setup": "give coding agents the skill and the MCP server; --hooks adds the hooks",
    "hook": "answer a Claude Code event, read from stdin",
    "init": "write a commented analyzer.toml; --tools installs missing tools",
    "doctor": "show the pack, the settings and each tool, and what is missing",
    "image": "build the tools image, which stands in for missing tools",
    "bug-report": "gather versions and the last result, with secrets masked",
}


def main() -> int:
    use_utf8()
    arguments = sys.argv[1:]
    if arguments == ["hook"]:  # It runs on an agent's every step, so it does not wait for argparse.
        from scorecard.cli.hook import run

        return run()
    if arguments[:1] in (["--version"], ["-V"]):
        print(f"sc {__version__}")
        return 0
    if arguments[:1] in (["--help"], ["-h"], ["help"], []):
        print(_help(), file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else 2
    from scorecard.cli.dispatch import dispatch

    code = dispatch(arguments[0], arguments[1:], COMMANDS)
    return min(code, 1) if arguments[0] == "hook" else code  # to an agent, 2 means "blocked"


def _help() -> str:
    commands = "\n".join(f"  {name:<12}{job}" for name, job in COMMANDS.items())
    return (
        "usage: sc COMMAND [options]\n\n"
        "One verdict on a repository: does it build, do its tests pass, is its complex\n"
        "code really tested, does it leak a secret.\n\n"
        f"commands:\n{commands}\n\n"
        "Start with `sc analyze` at a project's root. `sc COMMAND --help` lists a\n"
        "command's options, and `sc --version` prints the version."
    )
