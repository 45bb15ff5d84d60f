"""Gives Claude Code, Cursor, Grok and Codex the Scorecard skill and the MCP server.

Exit 0: done. 2: a file could not be changed safely and was left as it is; the others were changed.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.agent.setup.apply import Outcome, apply
from scorecard.agent.setup.places import project_place, user_places
from scorecard.cli.output import write_stdout
from scorecard.errors import ScorecardError
from scorecard.text import printable


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--hooks", action="store_true", help="also add the hooks to .claude/settings.json in the current folder")
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add("--remove", action="store_true", help="take out what `sc setup` put in, this folder's hooks included")


def run(args: Namespace) -> int:
    places = user_places() + [project_place(Path.cwd())] * (args.hooks or args.remove)
    outcomes = [apply(path, piece, remove=args.remove, dry_run=args.dry_run) for path, piece in places]
    write_stdout("".join(_line(outcome, args) for outcome in outcomes))
    if not args.dry_run and any(outcome.state == "changed" for outcome in outcomes):
        write_stdout("Restart the agent for this to take effect.\n")
    if refused := [f"{o.path} was left as it is: {o.reason}" for o in outcomes if o.state == "refused"]:
        raise ScorecardError("\n".join(refused))
    return 0


def _line(outcome: Outcome, args: Namespace) -> str:
    done, planned, same = (
        ("removed", "would remove", "not there") if args.remove else ("set", "would set", "up to date")
    )
    word = {"changed": planned if args.dry_run else done, "unchanged": same, "refused": "left alone"}[outcome.state]
    return f"{word:<13}{outcome.piece:<12}{printable(str(outcome.path))}\n"
