"""Lists what the shell guard objects to in real projects: python tests/benchmarks/hook_guard.py FOLDER...

Commands are taken from CI files, Makefiles, Dockerfiles, package.json and shell scripts. They are only read as text.
"""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path

import yaml
from tree_sitter import Parser

from scorecard.agent.hooks import answer
from scorecard.agent.hooks.shell import needs_parsing
from scorecard.syntax.bindings import load_grammar
from scorecard.workspace.files import open_workspace

CI_KEYS = ("run", "script", "before_script", "after_script", "install", "before_install")


def in_ci(node, wanted=False):
    if isinstance(node, dict):
        return [line for key, value in node.items() for line in in_ci(value, key in CI_KEYS)]
    if isinstance(node, list):
        return [line for item in node for line in in_ci(item, wanted)]
    return [node] if wanted and isinstance(node, str) else []


def in_script(text):
    statements = Parser(load_grammar("bash")).parse(text.encode()).root_node.named_children
    return [node.text.decode() for node in statements if node.type != "comment"]


def in_makefile(text):
    recipes = re.findall(r"(?m)^\t[@+-]*((?:.*\\\n)*.+)", text)
    return [re.sub(r"\$\((\w+)\)", r"${\1}", recipe).replace("$$", "$") for recipe in recipes]


READERS = {
    r".*\.ya?ml": lambda text: in_ci(yaml.safe_load(text)),
    r".*\.(sh|bash)": in_script,
    r"(GNUm|M)akefile.*|.*\.mk": in_makefile,
    r"Dockerfile.*": lambda text: re.findall(r"(?m)^RUN ((?:.*\\\n)*.+)", text),
    r"package\.json": lambda text: list(json.loads(text).get("scripts", {}).values()),
}


def commands_in(folder):
    for name in open_workspace(folder).files:
        for pattern, read in READERS.items():
            if re.fullmatch(pattern, Path(name).name):
                with suppress(ValueError, yaml.YAMLError):
                    yield from ((command, folder / name) for command in read((folder / name).read_text()))


def main(folders):
    commands = {command: (file, folder) for folder in folders for command, file in commands_in(folder)}
    objections = 0
    for command, (file, folder) in commands.items():
        event = {"hook_event_name": "PreToolUse", "cwd": str(folder), "tool_name": "Bash"}
        reply = answer(json.dumps(event | {"tool_input": {"command": command}}).encode())
        if reply.reason or reply.output:
            objections += 1
            print(f"{file}: {reply.reason or reply.output}\n    {command[:300]!r}")
    parsed = sum(needs_parsing(command, "") for command in commands)
    print(f"{len(commands)} distinct commands, {parsed} parsed, {objections} objections")


if __name__ == "__main__":
    main([Path(folder).resolve() for folder in sys.argv[1:]])
