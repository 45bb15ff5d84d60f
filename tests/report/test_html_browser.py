"""The report in Chromium. `visit` also fails a test on any request or console message."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from report_pages import MEASURED, card_of, saved, shop
from scorecard.model import Hotspot, Hotspots, Mutation
from scorecard.rules import finding
from support import Tree, commands, py_function, token

HOSTILE = "<img src=x onerror=alert(1)>\"'&amp;<!--<script>"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return shop(Tree(tmp_path_factory.mktemp("html") / "shop"))


@pytest.fixture(scope="module")
def card(project):
    return card_of(project, *MEASURED)


@pytest.fixture
def page(visit, project, card):
    return visit(saved(project, card))


def names(page):
    return page.locator("#rows .symbol button").all_inner_texts()


def with_rows(card, rows):
    return replace(card, crap=replace(card.crap, worst=tuple(rows)))


def test_the_table_sorts_searches_and_filters_and_the_charts_follow(page):
    assert (page.inner_text("h1").split(), names(page)) == (["FAIL", "shop"], ["untested", "half", "safe"])
    for order in (["half", "safe", "untested"], ["untested", "safe", "half"]):
        page.click("th.symbol")
        assert names(page) == order
    page.select_option("#filter", "uncovered")
    assert names(page) == ["untested", "half"]
    page.fill("#search", "CART ha")
    assert names(page) == ["half"]
    expect(page.locator("#plot .mark, #treemap .mark")).to_have_count(2)
    page.fill("#search", "(nothing")
    expect(page.locator(".mark")).to_have_count(0)
    assert page.inner_text("#count") == "No function matches"
    page.click("text=Show all")
    assert len(names(page)) == 3


@pytest.mark.parametrize("opener", ["#plot [aria-label^=half]", "#treemap [aria-label^=half]", "#rows >> text=half"])
def test_a_click_opens_the_function_with_its_uncovered_lines(page, opener):
    page.click(opener)
    assert (page.inner_text("#detail-name"), page.inner_text("#detail-place")) == ("half", "cart.py:1")
    assert page.locator(".uncovered .gutter").all_inner_texts() == ["3", "5", "7", "9", "11", "13"]
    assert page.inner_text("[data-line='3'] code") == "        return 10"


def test_only_functions_over_the_threshold_are_above_the_curve(page):
    inside = """() => [...document.querySelectorAll("#plot .mark")]
        .filter((dot) => document.querySelector(".danger").isPointInFill(new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value)))
        .map((dot) => dot.ariaLabel.split(",")[0])"""  # noqa: E501
    assert page.evaluate(inside) == ["untested"]


def test_the_keyboard_alone_is_enough(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.focus("#plot [tabindex='0']")
    press("ArrowRight", "Enter", "n", "n")
    assert (page.inner_text("#detail-name"), page.inner_text(".current .gutter")) == ("half", "5")
    press("Escape", "Tab", "Enter")
    assert page.inner_text("#detail-name") == "untested"
    press("Escape", "/", *"cart", "Enter", "j")
    assert (page.inner_text("#detail-name"), page.inner_text("#detail-position")) == ("safe", "2 of 2")
    assert "No source: it has a low score" in page.inner_text("#detail")


def test_an_address_can_name_a_line(visit, project, card):
    page = visit(saved(project, card) + "#at=cart.py:7")
    assert (page.inner_text("#detail-name"), page.inner_text(".current .gutter")) == ("half", "7")
    page.click("#detail-previous")
    assert page.url.endswith("#at=pay.py%3A1")


def test_both_themes_and_a_narrow_screen(page):
    def background():
        return page.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.click("#theme")
    assert background() == light
    page.set_viewport_size({"width": 340, "height": 700})
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")


def test_a_survivor_is_shown_before_and_after_and_raises_the_score(visit, project, card):
    change = {"before": "if x == 1:", "after": "if x != 1:"}
    survivor = finding("mutation.survivor", "No test failed", file="cart.py", line=4, symbol="half", evidence=change)
    rows = [replace(row, effective_crap=56.0) if row.symbol == "half" else row for row in card.crap.worst]
    mutation = Mutation(status="ran", killed=3, survived=1, score=0.75)
    page = visit(saved(project, replace(with_rows(card, rows), findings=(survivor,), mutation=mutation)))
    page.select_option("#filter", "mutated")
    assert (names(page), page.inner_text("#rows .score")) == (["half"], "56.0")
    page.click("#findings >> text=cart.py:4")
    assert page.inner_text(".survived.current .gutter") == "4"
    assert page.locator(".survived + .change > *").all_inner_texts() == list(change.values())
    assert page.locator("#findings mark").all_inner_texts() == ["==", "!="]


def test_a_survivor_whose_tool_gave_no_text_is_described(visit, project, card):
    change = {"before": "if x == 1:", "after": ""}
    survivor = finding("mutation.survivor", "negated conditional", file="cart.py", line=4, evidence=change)
    page = visit(saved(project, replace(card, findings=(survivor,))) + "#at=cart.py:4")
    assert ("negated conditional" in page.inner_text(".survived + .mutant"), page.locator("ins").count()) == (True, 0)


def test_changes_since_the_last_run_lead_to_their_functions(visit, project, card):
    untested, half, _ = card.crap.worst
    before = with_rows(card, [replace(untested, effective_crap=42.0, start_line=9), replace(half, effective_crap=56.0)])
    page = visit(saved(project, card, previous=replace(before, findings=())))
    assert page.locator("#rows .tag").all_inner_texts() == ["▲ from 42.0", "▼ from 56.0", "new"]
    assert page.inner_text("#findings .where .tag") == "new"
    page.click("text=1 safer")
    assert names(page) == ["half"]


def test_a_hotspot_opens_the_function_to_test_first(visit, project, card):
    figures = {"churn": 4, "dependents": 2, "direct_dependents": 1, "coverage": None, "crap_max": 9.0, "score": 20.0}
    spots = tuple(Hotspot(file=row.file, test_first=row, **figures) for row in card.crap.worst[:2])
    page = visit(saved(project, card, hotspots=Hotspots(hotspots=spots, days=9, commits=5, notes=("Shallow.",))))
    assert "Shallow." in page.inner_text("#hotspots")
    page.click("#hotspots >> text=cart.py")
    assert names(page) == ["half", "safe"]
    page.click("#hotspots >> text=half")
    assert page.inner_text("#detail-name") == "half"


def test_missing_coverage_leads_and_folds_what_follows_from_it(visit, project):
    card = card_of(project)
    reaches = zip(card.crap.worst, ["unreached", "called", "reached"], strict=True)
    page = visit(saved(project, with_rows(card, [replace(row, reach=reach) for row, reach in reaches])))
    assert "That alone causes 2 CRAP findings" in page.inner_text("#no-coverage")
    assert "crap.over_threshold" not in page.inner_text("#findings")
    assert page.locator("#rows .coverage").all_inner_texts() == ["unreached", "called", "reached"]
    page.select_option("#filter", "unreached")
    assert names(page) == ["untested"]


def test_hostile_names_source_and_output_stay_text_and_secrets_are_masked(visit, tree):
    source = py_function("risky", 9).replace("return -1", f'return """</script>{HOSTILE}\u202e {token()}"""')
    files = {f"{HOSTILE}.py": source, "b.py": py_function("other", 7), "said": f"</pre>{HOSTILE}"}
    tree.commit(commands(lint="cat said; exit 1") | files).analyze("--out", tree.path / "r.html")
    page = visit((tree.path / "r.html").as_uri())
    assert all(HOSTILE in page.inner_text(part) for part in ("#rows", "#findings", "#hotspots"))
    page.click("#treemap [aria-label^=risky]")
    assert page.inner_text("#detail-place") == f"{HOSTILE}.py:1"
    assert page.inner_text("[data-line='18'] code") == f'    return """</script>{HOSTILE}\ufffd [masked]"""'
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_fifty_thousand_functions_make_a_small_document(visit, project, card):
    one = card.crap.worst[1]
    rows = [replace(one, symbol=f"f{n}.", cc=1 + n % 60, coverage=n % 101 / 100) for n in range(50_000)]
    page = visit(saved(project, with_rows(card, rows)))
    page.click("#page-next")
    assert (page.inner_text("#count"), page.locator("*").count() < 5000) == ("21\u201340 of 50,000", True)
    page.fill("#search", "f49999.")
    assert names(page) == ["f49999."]
