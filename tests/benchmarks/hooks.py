"""Times `sc hook` against a bare interpreter: python tests/benchmarks/hooks.py FOLDER [ROUNDS]

FOLDER gets a generated repository of 5,000 files, which is kept for the next run.
"""

import compileall
import json
import subprocess
import sys
from pathlib import Path

from timing import command, side_by_side

sys.path.insert(0, str(Path(__file__).parent.parent))
from support import BIN, REPOSITORY, Tree, environment, py_function, py_project

BARE = 'python -c "import json, re"'
LONG_FILE = "".join(py_function(f"step_{n}", 9) for n in range(50))


def repository(folder):
    tree = Tree(folder)
    if not (tree.path / ".git").exists():
        modules = {f"src/demo/p{n // 50}/m{n}.py": py_function(f"f{n}", 3) for n in range(4495)}
        tests = {f"tests/cases/case_{n}.py": f"from demo.p0 import m{n % 50}\n" for n in range(500)}
        tree.commit(py_project() | modules | tests | {"src/demo/long.py": LONG_FILE})
    (tree.path / "src/demo/new.py").unlink(missing_ok=True)
    return tree


def hook(tree, name, code=0, says="", **fields):
    event = json.dumps({"session_id": "bench", "cwd": str(tree.path), "hook_event_name": name, **fields})

    def run():
        done = subprocess.run([BIN / "sc", "hook"], input=event, env=environment(), capture_output=True, text=True)
        if done.returncode != code or says not in done.stdout + done.stderr:
            raise SystemExit(f"{name} exited {done.returncode}: {done.stdout}{done.stderr}")

    return run


def main(folder, rounds=15):
    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # as an installer does
    tree = repository(Path(folder).resolve())
    hook(tree, "SessionStart", source="startup")()
    tree.write({"src/demo/new.py": py_function("fresh", 12)})
    long = {"file_path": f"{tree.path}/src/demo/long.py"}
    write = {"tool_name": "Write", "tool_input": long | {"content": LONG_FILE}, "tool_response": {"type": "create"}}
    change = {"old_string": "def step(x):", "new_string": "def step_25(x):"}

    def shell(line, code=0):
        return hook(tree, "PreToolUse", code, tool_name="Bash", tool_input={"command": line})

    cases = {
        "PreToolUse, plain command": (2, shell("git status && pytest -q tests")),
        "PreToolUse, parsed command": (2, shell("cd src && rm -rf build dist; git push origin main")),
        "PreToolUse, blocked command": (2, shell("sudo bash -c 'git push --force'", 2)),
        "PreToolUse, 1,000-line Write": (2, hook(tree, "PreToolUse", **write)),
        "PostToolUse, Edit": (6, hook(tree, "PostToolUse", says="step_25", tool_name="Edit", tool_input=long | change)),
        "PostToolUse, Write": (6, hook(tree, "PostToolUse", says="no test reaches", **write)),
        "Stop, unchanged tree": (10, hook(tree, "Stop", says="fresh")),
    }
    bare = command(sys.executable, "-c", "import json, re", env=environment())
    timings = side_by_side({BARE: bare} | {name: run for name, (_, run) in cases.items()}, int(rounds))
    print()
    for name, (target, _) in cases.items():
        wall, cpu = timings[name].wall / timings[BARE].wall, timings[name].cpu / timings[BARE].cpu
        print(f"{name:<32} {wall:5.1f}x wall {cpu:5.1f}x CPU   target {target}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
