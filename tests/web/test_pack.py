from pathlib import Path

import pytest

from scorecard import registry
from scorecard.analysis.assemble import enforced_gates
from scorecard.analysis.request import Request
from scorecard.config import load_config
from scorecard.errors import ScorecardError
from support import braces_function
from web_pages import page


def test_a_site_is_gated_on_its_markup_and_its_scripts(tree):
    inline = f"<script>\n{braces_function('function inline(x)', 7)}</script>"
    files = {"index.html": page(f'<a href="gone.html">a</a><img>{inline}'), "deploy.sh": "echo"}
    run = tree.write(files | {"js/app.js": braces_function("function small(x)", 2)}).analyze()
    assert (run.code, run.card["pack"], run.names) == (1, "web", ["inline", "small"])
    assert run.status("html", "links", "a11y", "crap") == ["pass", "fail", "fail", "fail"]


def test_a_diff_that_only_removes_a_tag_fails(tree):
    links = '<a href="b.html#b">a</a>'
    tree.commit({"index.html": page("<div>\n<p>a\n</div>\n<p>b"), "b.html": page("<span>")})
    run = tree.branch({"index.html": page(f"<div>\n<p>a\n<p>b\n{links}")}).analyze("--diff", "main")
    assert (run.code, run.places("html."), run.places("links.")) == (1, [("index.html", 5)], [("index.html", 8)])


@pytest.mark.parametrize(
    ("pack", "settings", "enforced"),
    [
        ("web", "", {"html"}),
        ("web", "[html]\nenforce = 'off'", set()),
        ("web", "[gates]\nfail_on = ['crap']", set()),
        ("web", "[gates]\nfail_on = ['lint', 'types', 'tests', 'crap', 'secrets']", {"html"}),
        ("node", "", set()),
        ("node", "[html]\nenforce = 'on'\n[links]\nenforce = true\n[a11y]\nenforce = true", {"html", "links", "a11y"}),
    ],
)
def test_which_gates_are_enforced(tree, pack, settings, enforced):
    config = load_config(tree.write({"analyzer.toml": settings}).path)
    gates = enforced_gates(Request(path=Path()), config, [registry.installed_packs()[pack]])
    assert {"html", "links", "a11y"}.intersection(gates) == enforced


def test_an_unknown_rule_names_the_nearest(tree):
    with pytest.raises(ScorecardError, match=r"a11y\.disable.*`img-alt`"):
        load_config(tree.write({"analyzer.toml": "[a11y]\ndisable = ['imgalt']"}).path)


def test_what_javadoc_reads_is_no_page(tree):
    pages = ["src/overview.html", "src/a/package.html", "src/a/doc-files/x.html", "site/overview.html"]
    files = dict.fromkeys(pages, page("<img>")) | {"src/a/A.java": "class A {}"}
    run = tree.write(files).analyze("--pack", "command")
    assert {found["file"] for found in run.found("a11y.")} == {"site/overview.html"}
