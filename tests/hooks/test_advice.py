import json
import os

import pytest

from hook_support import payload
from scorecard.agent.harness import find_harness
from scorecard.agent.hooks import answer
from support import braces_function, py_function, py_project

CORE = "src/demo/core.py"


def advice(tree, name, tool, **fields):
    response = fields.pop("response", {})
    tool_input = {"file_path": f"{tree.path}/{name}", **fields}
    reply = answer(payload(tree, "PostToolUse", tool_name=tool, tool_input=tool_input, tool_response=response).encode())
    assert reply.code == 0
    return reply.output["hookSpecificOutput"]["additionalContext"] if reply.output else ""


def write(tree, name, content, **fields):
    return advice(tree.write({name: content}), name, "Write", content=content, **fields)


def edit(tree, name, old, new, **fields):
    return advice(
        tree.write({name: tree.read(name).replace(old, new)}), name, "Edit", old_string=old, new_string=new, **fields
    )


def measured(tree, coverage, mode="tree"):
    row = {"file": CORE, "symbol": "tested", "cc": 8, "coverage": coverage}
    tree.write({".sc/last-scorecard.json": json.dumps({"scope": {"mode": mode}, "crap": {"worst": [row]}})})
    return tree


def test_a_new_file_is_told_what_it_needs(tree):
    source = py_function("small", 5) + py_function("fresh", 10) + py_function("huge", 31)
    said = write(tree.commit(py_project()), "src/demo/new.py", source)
    assert "fresh (line 13) has complexity 10, so it needs 42% test coverage" in said
    assert "huge" in said and "splitting" in said and "small" not in said and "no test reaches this file" in said


def test_only_the_edited_rows_are_named(tree):
    tree.commit(py_project(py_function("legacy", 12)))
    assert edit(tree, CORE, "def tested(x):", "def tested(x, y=0):").count("complexity") == 1
    assert edit(tree, CORE, "def tested(", "import os\n\n\ndef tested(") == ""
    assert "legacy" not in write(tree, CORE, py_function("legacy", 12) + py_function("tested", 9))


def test_the_text_before_comes_from_the_event_where_it_is_given(tree):
    before = py_function("a", 7) + py_function("b", 7)
    said = write(tree, "a.py", before.replace("b(x)", "b(x, y)"), response={"originalFile": before})
    assert "b (line" in said and "a (line" not in said


def test_an_edit_to_an_inner_function_leaves_the_outer_alone(tree):
    inner = braces_function("function inner(x)", 7)
    tree.commit({"a.js": braces_function("function outer(x)", 9).replace("    return -1;", inner)})
    said = edit(tree, "a.js", "inner(x) {\n    if (x == 0)", "inner(x) {\n    if (x < 0)")
    assert "outer.inner" in said and "outer (" not in said


@pytest.mark.parametrize(
    "spell", [lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), lambda text: text.encode("utf-16")]
)
def test_spelling_changes_nothing(tree, spell):
    tree.write({"a.py": spell(py_function("a", 7) + py_function("b", 7))})
    said = advice(tree, "a.py", "Edit", old_string="def c(x):\r\n", new_string="def b(x):\r\n")
    assert "b (line 17)" in said and "a (line" not in said


def test_the_last_measurement_is_used(tree):
    measured(tree.commit(py_project()), 1.0)
    assert edit(tree, CORE, "return -1", "return -2") == ""
    assert "last run measured 100%" in edit(tree, CORE, "return -2", "return -2 if x else -3")


def test_new_suppressions_and_markers(tree):
    tree.commit({"a.py": "a = 1  # noqa: E1\nb = 2  # TODO: old\n"})
    assert edit(tree, "a.py", "a = 1", "a = 3") == edit(tree, "a.py", "b = 2", "b = 'FIXME # nosec'") == ""
    said = edit(tree, "a.py", "a = 3", "c = 0  # pragma: no cover\n# HACK: later\na = 3")
    assert "`pragma: no cover` at line 1" in said and "HACK at line 2" in said and "noqa" not in said
    assert "And 4 more markers" in write(tree, "b.py", "# TODO\n" * 12)


@pytest.mark.parametrize("name, settings", [
    ("tests/test_a.py", ""), ("vendor/a.py", ""), ("examples/a.py", ""), ("a.txt", ""),
    ("a.py", '[scope]\nexclude = ["a.py"]'), ("a.py", '[scope]\nignore_symbols = ["fresh"]'),
])  # fmt: skip
def test_code_that_is_not_scored(tree, name, settings):
    assert write(tree.commit({"analyzer.toml": settings}), name, py_function("fresh", 12)) == ""


def test_thresholds_follow_overrides_and_sub_projects(tree):
    override = '[[overrides]]\npaths = ["legacy/**"]\ncrap_threshold = 200'
    tree.commit({"analyzer.toml": override, "apps/a/analyzer.toml": "[gates]\ncrap_threshold = 11"})
    assert "fresh" not in write(tree, "legacy/a.py", py_function("fresh", 12))
    assert "over 11" in write(tree, "apps/a/a.py", py_function("fresh", 12))


@pytest.mark.parametrize("file, others, basis", [
    ("src/cart.py", {"tests/test_cart.py": ""}, "name"),
    ("src/my-cart/index.ts", {"src/myCart.spec.js": ""}, "name"),
    ("src/main/java/Cart.java", {"src/test/java/CartTest.kt": ""}, "name"),
    ("pkg/cart.go", {"pkg/other_test.go": ""}, "name"),
    ("src/cart.py", {"tests/test_shop.py": "from shop.cart import Cart"}, "mention"),
    ("src/Cart.cs", {"App.Tests/Shop.cs": "new Cart()"}, "mention"),
    ("src/cart.rs", {"src/cart.rs": "#[test]\nfn a() {}"}, "inline"),
    ("src/cart.py", {"tests/test_shop.py": "cart = []", "tests/cart.test.js": "", "src/contest_cart.py": ""}, None),
    ("pkg/cart.go", {"other/cart_test.go": ""}, None),
])  # fmt: skip
def test_what_reaches_a_file(tree, file, others, basis):
    assert find_harness(tree.write({file: ""} | others).path, file).basis == basis


def test_a_measurement_outranks_a_name_until_the_test_changes(tree):
    test = tree.write(py_project()).path / "tests/test_core.py"
    os.utime(test, (1, 1))
    assert find_harness(measured(tree, 0.5).path, CORE).basis == "coverage"
    assert find_harness(measured(tree, 0, "diff").path, CORE).basis == "name"
    assert not find_harness(measured(tree, 0).path, CORE).reached
    os.utime(test, (2**32, 2**32))
    assert find_harness(tree.path, CORE).tests == ("tests/test_core.py",)
