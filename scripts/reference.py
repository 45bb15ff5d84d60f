"""Writes docs/reference/ from the code. A test fails when the pages are out of step."""

import argparse
import json
import re
from pathlib import Path

import msgspec

from scorecard.cli import COMMANDS
from scorecard.cli.dispatch import build_parser
from scorecard.model import Scorecard
from scorecard.rules import RULES

ROOT = Path(__file__).parent.parent
NOTICE = "<!-- Written by scripts/reference.py. Edit the code, not this page. -->"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines)


def rules():
    rows = (
        [f"`{rule.id}`", rule.severity, rule.gate or "", rule.dimension or "", rule.summary, rule.fix]
        for rule in RULES.values()
    )
    return ["# Rules", table(["Rule", "Severity", "Gate", "Score", "Meaning", "Fix"], rows)]


def flag(action):
    value = "|".join(action.choices) if action.choices else action.metavar or ""
    value = f"[{value}]" if action.nargs in ("?", "*") else value
    return [
        f"`{' '.join(filter(None, [', '.join(action.option_strings), value]))}`",
        (action.help or "") % vars(action),
    ]


def command(parser):
    actions = [action for action in parser._actions if action.dest != "help"]
    groups = [action for action in actions if isinstance(action, argparse._SubParsersAction)]
    yield f"## `{parser.prog}`"
    yield (parser.description or "").strip()
    if rows := [flag(action) for action in actions if action not in groups]:
        yield table(["Argument", "Job"], rows)
    for group in groups:
        yield from (block for child in group.choices.values() for block in command(child))


def commands():
    return ["# Commands", *(block for name in COMMANDS for block in command(build_parser(name, COMMANDS)))]


def settings():
    """Each paragraph of the example file is a comment followed by the keys that it is about."""
    rows, section = [], ""
    for paragraph in (ROOT / "analyzer.toml.example").read_text().split("\n\n")[1:]:
        words, keys = [], []
        for line in (line.removeprefix("# ") for line in paragraph.strip().split("\n")):
            if header := re.fullmatch(r"\[+(\w+)\]+", line):
                section = f"{header[1]}."
            elif re.match(r"\w+ = ", line):
                keys.append(f"`{section}{line}`")
            else:
                words.append(line)
        meaning = re.sub(r"Examples?:$", "The value is an example.", " ".join(words))
        rows.append(["<br>".join(keys), meaning])
    intro = "The keys of `analyzer.toml`, with their defaults. Path patterns are in gitignore syntax."
    return ["# Settings", intro, table(["Key", "Meaning"], rows)]


def pages():
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Scorecard)}
    texts = {f"{page.__name__}.md": [NOTICE, *filter(None, page())] for page in (rules, commands, settings)}
    texts["scorecard.schema.json"] = [json.dumps(schema, indent=2)]
    return {ROOT / "docs/reference" / name: "\n\n".join(blocks) + "\n" for name, blocks in texts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
