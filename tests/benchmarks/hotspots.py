"""Times `sc hotspots` on a generated repository of 5,000 files and 10,000 commits, all within a year.

Usage: python tests/benchmarks/hotspots.py FOLDER [ROUNDS]

The repository is made in FOLDER unless it is there already.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from timing import command, side_by_side

SC = Path(sys.executable).with_name("sc")
FILES, COMMITS = 5_000, 10_000


def path_of(number):
    return f"app/part{number // 100}/module{number}.py"


def module(number, revision=0):
    """Three functions, and imports of up to four other modules, which form some cycles."""
    chance = random.Random(number)
    used = {chance.randrange(min(FILES, number + 20)) for _ in range(4)} - {number}
    text = "".join(f"from app.part{n // 100}.module{n} import f{n}_0\n" for n in sorted(used))
    for index in range(3):
        branches = "".join(f"    if x == {n}:\n        return f{n}_0(x)\n" for n in sorted(used)[: chance.randrange(5)])
        text += f"\n\ndef f{number}_{index}(x):\n{branches}    return x\n"
    return f"{text}\n\nREVISION = {revision}\n"


def put(path, text):
    return f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"


def history():
    """Each commit edits one to three files. Every fiftieth file starts under another name."""
    chance, names = random.Random(0), {n: path_of(n) + ".old" * (n % 50 == 0) for n in range(FILES)}
    for revision in range(COMMITS):
        when = 1_700_000_000 + revision * 3000
        yield f"commit refs/heads/main\ncommitter t <t@example.invalid> {when} +0000\ndata 0\n"
        if revision == 0:
            yield put("pyproject.toml", '[project]\nname = "app"\nversion = "1"\n')
            yield from (put(names[n], module(n)) for n in names)
            for n in range(0, FILES, 25):
                test = f"from app.part{n // 100}.module{n} import f{n}_1\n\n\ndef test_it():\n    assert f{n}_1(9)\n"
                yield put(f"tests/test_{n}.py", test)
            continue
        edited = {int(FILES * chance.random() ** 3) for _ in range(chance.randint(1, 3))}
        if revision % 100 == 50:
            moved = revision // 100 * 50
            yield f"D {names[moved]}\n"
            names[moved] = path_of(moved)
            edited.add(moved)
        yield from (put(names[n], module(n, revision)) for n in sorted(edited))


def generate(folder):
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(history()), text=True, check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)


def main(folder, rounds=3):
    if not folder.exists():
        generate(folder)
    again = command(SC, "hotspots", folder)

    def afresh():
        shutil.rmtree(folder / ".sc" / "facts", ignore_errors=True)
        again()

    side_by_side({"sc hotspots, no cache": afresh, "sc hotspots, warm cache": again}, rounds)
    found = json.loads(subprocess.run([SC, "hotspots", folder], capture_output=True, check=True).stdout)
    print(f"{len(found['hotspots']):,} files, {found['commits']:,} commits")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed sc runs from bytecode.
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
