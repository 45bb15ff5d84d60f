import re
import subprocess
import sys

import pytest

from support import REPOSITORY, Tree, commands, environment, require

PAGE = (REPOSITORY / "docs/writing-a-pack.md").read_text()
PROJECT = {
    "jsconfig.json": "{}",
    "sign.mjs": "export function sign(x) {\n  return x < 0 ? -1 : 1;\n}\n\nexport function idle() {\n  return 0;\n}\n",
    "test/sign.test.mjs": 'import test from "node:test";\nimport { strictEqual } from "node:assert";\n'
    'import { sign } from "../sign.mjs";\n\ntest("sign", () => strictEqual(sign(-2), -1));\n',
}


def test_the_example_in_the_manual_installs_and_works(tree, tmp_path):
    require("node")
    blocks = dict(re.findall(r"^`([\w.]+)` .*:\n\n```\w+\n((?s:.*?))```", PAGE, re.MULTILINE))
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([*pip, Tree(tmp_path / "pack").write(blocks).path], check=True)

    run = tree.commit(PROJECT).analyze(PYTHONPATH=site)
    assert (run.code, run.card["pack"], run.status("types", "tests")) == (0, "plain-js", ["pass", "pass"])
    assert [run.row(name)["coverage"] for name in ("sign", "idle")] == [1, 0]
    assert re.search(r"tests +node \d", tree.sc("doctor", PYTHONPATH=site).out)


@pytest.mark.parametrize("variables", [{}, {"PYTHONPATH": "."}])
def test_no_plugin_is_loaded_from_the_analysed_tree(tree, variables):
    tree.write(
        commands(test="true")
        | {
            "planted.py": "open('loaded', 'w').close()\n",
            "planted-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: planted\nVersion: 1\n",
            "planted-1.dist-info/entry_points.txt": "[scorecard]\nplanted = planted\n",
        }
    )
    if not variables:
        tree.write({"pluggy.py": tree.read("planted.py")})
    argv = [sys.executable, "-m", "scorecard", "analyze"]
    done = subprocess.run(argv, cwd=tree.path, env=environment(**variables), capture_output=True, text=True)
    assert (done.returncode, (tree.path / "loaded").exists()) == (0, False), done.stderr
