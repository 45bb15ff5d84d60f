import json
import re

import pytest
from msgspec.structs import replace

from report_pages import MEASURED, card_of, shop
from scorecard.report import render
from scorecard.report.html import sources
from scorecard.report.view import View
from support import STATIC, commands, py_function, token
from web_pages import checks


def embedded(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def source_in(card, tree):
    return embedded(render(card, "html", View(root=tree.path)))["sources"]


def sections(page):
    return re.findall(r'<section id="(\w+)"', page)


def test_a_page_with_every_section_passes_the_html_links_and_a11y_gates(tree):
    manifest = {"pyproject.toml": '[project]\nname = "p"\nversion = "1"\n'}
    for name, cc in (("api", 9), ("jobs", 7)):
        tree.write({f"{name}/{file}": text for file, text in (manifest | {"a.py": py_function("f", cc)}).items()})
    tree.commit()
    for _ in range(2):
        page = tree.analyze("--skip", "compile,tests,lint", "--format", "html").out
    assert sections(page) == ["gates", "projects", "risk", "hotspots", "functions", "findings", "trend", "run"]
    assert "<polyline" in page
    results = checks(tree, {"index.html": page})
    assert {engine: (check.state, check.findings) for engine, check in results.items()} == dict.fromkeys(
        ("html", "links", "a11y"), ("ran", ())
    )


def test_findings_come_first_when_only_they_explain_the_failure(tree):
    page = shop(tree).write(commands(lint="exit 1")).analyze("--format", "html").out
    assert sections(page)[:3] == ["gates", "findings", "risk"]


def test_a_change_or_a_scorecard_from_elsewhere_has_no_hotspots(tree):
    shop(tree.commit()).write({"elsewhere/note": ""}).analyze("--out", tree.path / "elsewhere/saved.json")
    merged = tree.sc("merge", "saved.json", "--format", "html", cwd="elsewhere").out
    assert ("hotspots" in sections(merged), "the file is not at hand" in merged) == (False, True)
    assert sections(tree.analyze("--diff", "HEAD", "--format", "html").out)[:3] == ["gates", "risk", "functions"]


def test_a_project_with_no_function_has_a_page(tree):
    page = tree.write(commands()).analyze("--format", "html").out
    assert ("PASS" in page, "risk" in sections(page)) == (True, False)


def test_a_file_that_has_changed_or_lies_outside_is_not_shown(tree, tmp_path):
    card = card_of(shop(tree), *MEASURED)
    assert set(source_in(card, tree)["lines"]) == {"pay.py", "cart.py"}
    (tree.path / "pay.py").rename(tmp_path / "pay.py")
    (tree.path / "pay.py").symlink_to(tmp_path / "pay.py")
    tree.write({"cart.py": "# moved down\n" + tree.read("cart.py")})
    untested, half, _ = card.crap.worst
    rows = (untested, half, replace(untested, file="../pay.py"), replace(untested, file=str(tmp_path / "pay.py")))
    digests = card.crap.digests | {row.file: card.crap.digests["pay.py"] for row in rows[2:]}
    shown = source_in(replace(card, crap=replace(card.crap, worst=rows, digests=digests)), tree)
    assert (shown["lines"], list(shown["withheld"].values())) == ({}, [[0, 2, 3], [1]])


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("utf-8", "\r")])
def test_any_spelling_of_a_file_gives_the_same_source(tree, encoding, newline):
    text = py_function("café", 9)
    card = card_of(tree.write(commands() | {"a.py": text.replace("\n", newline).encode(encoding)}))
    assert list(source_in(card, tree)["lines"]["a.py"].values()) == text.strip().split("\n")


def test_past_its_limit_the_page_keeps_the_riskiest_source_and_says_so(tree, monkeypatch):
    monkeypatch.setattr(sources, "MOST_FUNCTIONS", 1)
    page = render(card_of(shop(tree), *MEASURED), "html", View(root=tree.path))
    assert (list(embedded(page)["sources"]["lines"]), "No source for 1 function" in page) == (["pay.py"], True)


def test_a_password_found_in_one_file_is_masked_where_it_stands_bare_in_another(tree):
    password = token("", 20)
    source = py_function("risky", 9).replace("return -1", f"return check('{password}')")
    tree.write(commands() | {"a.py": source, "db.ini": f"url = postgres://app:{password}@db.internal/app\n"})
    page = tree.analyze("--format", "html").out
    assert ("check('[masked]')" in page, password in page) == (True, False)


def test_twin_functions_of_a_monorepo_each_keep_their_row(tree):
    for name in ("a", "b"):
        tree.write({f"{name}/package.json": "{}", f"{name}/m.js": "run((x) => x, (y) => y);\n"})
    page = tree.commit().analyze(*STATIC, "--format", "html").out
    assert len(embedded(page)["rows"]) == 4
