import json
import re

import jsonschema
import pytest
from markdown_it import MarkdownIt
from msgspec import convert
from msgspec.structs import replace

from scorecard.model import Scorecard
from scorecard.report import FORMATS, render
from scorecard.report.view import View
from scorecard.rules import finding
from support import PYPROJECT, REPOSITORY, commands, py_function, token

HOSTILE = "::error::<img src=x> [a](b) **b** __init__ `c` | @team #12 https://x.io ##[error] 100%\x1b[2J\n::stop::"


@pytest.fixture
def messy(tree):
    files = commands(lint="exit 1") | {"pyproject.toml": PYPROJECT, "a, b.py": py_function("risky", 9), "key": token()}
    return tree.commit({f"sub/{name}": text for name, text in files.items()})


@pytest.fixture
def card(tree):
    return convert(tree.write(commands() | {"a.py": py_function("f", 2)}).analyze().card, Scorecard)


def with_findings(card, count, text):
    one = finding("lint.failed", text, file=text, line=1, symbol=text, action=text)
    return replace(card, findings=tuple(replace(one, id=str(n), rule=f"tool.{n % 300}") for n in range(count)))


def test_all_writes_four_files_and_the_json_fits_its_schema(messy, tmp_path):
    run = messy.analyze("sub", "--format", "all", "--out", tmp_path / "r.v1")
    jsonschema.validate(run.card, json.loads((REPOSITORY / "docs/reference/scorecard.schema.json").read_text()))
    for suffix in ("json", "md", "sarif", "html"):
        text = (tmp_path / f"r.v1.{suffix}").read_text()
        assert ("risky" in text, token() in text) == (True, False)


def test_a_report_that_cannot_be_written_is_exit_2_and_leaves_nothing(messy, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/r.json").mkdir()
    run = messy.analyze("sub", "--format", "all", "--out", tmp_path / "out/r")
    assert (run.code, [path.name for path in (tmp_path / "out").iterdir()]) == (2, ["r.json"])
    assert "--out NAME" in messy.analyze("sub", "--format", "all").err


def test_ci_formats_place_every_finding_from_the_repositorys_top(messy):
    (run,) = messy.analyze("sub", "--format", "sarif").card["runs"]
    places = {r["ruleId"]: r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for r in run["results"]}
    assert (places["crap.over_threshold"], places["lint.failed"]) == ("sub/a%2C%20b.py", "sub/pyproject.toml")
    rules = {rule["id"]: rule["properties"] for rule in run["tool"]["driver"]["rules"]}
    assert [name for name in places if "security-severity" in rules[name]] == ["secrets.github_token"]
    assert "::error file=sub/a%2C b.py,line=1,title=crap" in messy.analyze("sub", "--format", "github").out
    issues = messy.analyze("sub", "--format", "gitlab").card
    assert len({issue["fingerprint"] for issue in issues}) == len(issues) == len(places)


def test_with_a_diff_a_function_is_marked_at_a_changed_line(messy):
    messy.write({"sub/a, b.py": py_function("risky", 9).replace("12", "21")})
    assert "b.py,line=7," in messy.analyze("sub", "--diff", "--format", "github").out


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_lets_text_drive_a_terminal_or_a_runner(card, name):
    text = render(with_findings(card, 1, HOSTILE), name, View())
    assert ("\x1b" in text, "##[" in text) == (False, False)
    assert not re.search(r"(?m)^\s*::(?!error file=|notice title=)", text)


def test_markdown_shows_text_as_written(card):
    page = MarkdownIt("commonmark").enable("table").render(render(with_findings(card, 1, HOSTILE), "md", View()))
    assert all(words in page for words in ("&lt;img src=x&gt; [a](b) **b** __init__ `c` |", "scorecard-report"))
    assert not any(words in page for words in ("<img", "<a ", "@team", "#12", "https://"))


def test_each_format_keeps_to_its_consumers_limit_and_says_so(card):
    many = with_findings(card, 12_000, "word " * 100)
    texts = {name: render(many, name, View()) for name in ("md", "sarif", "github", "gitlab")}
    assert all("left out for size" in text for text in texts.values())
    assert len(texts["md"]) < 65_536
    assert (len(json.loads(texts["sarif"])["runs"][0]["results"]), texts["github"].count("\n")) == (5000, 11)
