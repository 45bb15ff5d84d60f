"""What survivors do to the gates, the baseline, the reports and a merge of shards."""

import json

import pytest

from mutation_support import FULL
from support import commands, lcov

BODY = "() {\n  for _ in 1; do :; done\n  for _ in 1; do :; done\n  return 2\n}\n"
SETTINGS = 'coverage = "cov.info"\n[gates]\ncrap_threshold = 10\n'


def project(gates="", folder=""):
    """Two covered functions of complexity 3, each with one mutant, which survives."""
    files = commands(SETTINGS + gates, test=". ./lib.sh; first; second; cp hits cov.info") | {
        "lib.sh": f"first{BODY}second{BODY}",
        "hits": lcov("lib.sh", dict.fromkeys([2, 3, 4, 7, 8, 9], 1)),
        ".gitignore": "cov.info\n",
    }
    return {folder + name: content for name, content in files.items()}


def test_survivors_raise_crap_and_show_in_every_report(tree):
    run = tree.write(project()).analyze(*FULL, "--out", "card.json")
    assert [run.row("first")[key] for key in ("crap", "effective_crap")] == [3, 12]
    assert (run.code, run.status("crap", "mutation"), run.card["metrics"]["crap_max"]) == (1, ["fail", "fail"], 12)
    survivor = run.found("mutation.survivor")[0]
    shown = {what: tree.sc("explain", what, "--format", "pretty").out for what in (survivor["id"], "lib.sh:2")}
    shown |= {name: tree.sc("merge", "card.json", "--format", name).out for name in ("pretty", "md")}
    assert [name for name, text in shown.items() if "- return 2" not in text or "+ return 0" not in text] == []
    assert all("score 0%: 2 survived" in shown[name] and "12.0" in shown[name] for name in ("pretty", "md"))
    for name in ("sarif", "github", "gitlab"):
        text = tree.sc("merge", "card.json", "--format", name).out
        assert "giving `return 0`" in text
        assert "CRAP 12 is over 10" in text


def test_the_verdict_line_counts_the_mutants_that_were_not_tried(tree):
    run = tree.write(project("[mutation]\nmax_mutants = 1\n")).analyze(*FULL, "--fail-on", "tests", "--format", "md")
    assert (run.code, "not tried: 1 mutant" in run.out) == (0, True)


def test_the_baseline_accepts_survivors_until_a_full_run_shows_them_gone(tree):
    tree.write(project()).sc("baseline", *FULL)
    accepted = tree.read("analyzer.baseline.json")
    assert [row["crap"] for row in json.loads(accepted)["functions"]] == [12, 12]
    assert tree.analyze(*FULL).code == 0
    tree.sc("baseline", "--prune", "--skip", "lint")
    tree.write(project("[mutation]\nmax_mutants = 1\n")).sc("baseline", "--prune", *FULL)
    assert tree.read("analyzer.baseline.json") == accepted
    tree.write(project() | {"lib.sh": f"first{BODY}second{BODY}".replace("return 2", "return 2 # sc:no-mutate", 1)})
    tree.sc("baseline", "--prune", *FULL)
    assert [row["symbol"] for row in json.loads(tree.read("analyzer.baseline.json"))["functions"]] == ["second"]


MONOREPO = project("max_violations = 1\n", "one/") | {
    "one/Gemfile": "",
    "one/a.rb": "",
    "two/Gemfile": "",
    "two/a.rb": "",
}


@pytest.mark.parametrize("files", [project("max_violations = 1\n"), MONOREPO], ids=["project", "monorepo"])
def test_shards_that_each_pass_fail_together_as_a_single_run_does(tree, tmp_path, files):
    options = (*FULL, "--fail-on", "crap", "--skip", "lint,compile")
    single = tree.commit(files).analyze(*options)
    shards = [tmp_path / f"{index}.json" for index in (1, 2, 3)]
    codes = [tree.analyze(*options, "--shard", f"{path.stem}/3", "--out", path).code for path in shards]
    merged = tree.sc("merge", "--top", "0", *shards)
    assert (codes, single.code, merged.code) == ([0, 0, 0], 1, 1)
    for key in ("gates", "scores", "ratings", "metrics", "crap", "mutation", "findings", "projects"):
        assert merged.card[key] == single.card[key], key
