import pytest

from scorecard.engines.spec.mentions import mentions
from support import commands

CODE = '''import os

LIMIT = os.environ["CART_LIMIT"]


class Cart:
    def total(self):
        """See refund."""  # and discount
        return 0
'''


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("src/a.py", [("file", "src/a.py")]),
        (".\\src\\a.py:12", [("file", "src/a.py")]),
        ("src/api", [("file", "src/api")]),
        ("tests/test_a.py::test_b", [("file", "tests/test_a.py"), ("symbol", "test_b")]),
        ("Cart.total(items) -> int", [("symbol", "Cart.total")]),
        ("App\\Cart::total", [("symbol", "App\\Cart::total")]),
        *((span, []) for span in ["text/html", "/api/v1", "--force", "make test", "None", "404", "https://x.io/a.js"]),
    ],
)
def test_what_a_span_names(span, expected):
    assert [(found.kind, found.name) for found in mentions([f"Use `{span}`."], {"src"})] == expected


def test_fenced_examples_name_nothing():
    assert [found.name for found in mentions(["````md", "```", "`inside`", "```", "````", "`after`"], ())] == ["after"]


def test_what_is_only_in_a_comment_or_called_by_a_test_does_not_exist(tree):
    present = "`Cart.total` `cart.LIMIT` `CART_LIMIT` `cart.py` `src/` `test_total` `src/*.py`"
    spec = f"{present}\r\n`refund` `discount` `Cart.tax` `ship()` `src/pay.py`\r\n".encode("utf-16")
    files = {"src/cart.py": CODE, "test_cart.py": "def test_total():\n    ship()\n", "task.md": spec}
    run = tree.commit(commands() | files).analyze("--spec", "task.md", "--diff", "HEAD")
    assert (run.code, run.places("spec.")) == (1, [("task.md", 2)])
    assert [f["symbol"] for f in run.found("spec.")] == ["src/pay.py", "Cart.tax", "discount", "refund", "ship"]


def test_a_spec_that_is_absent_or_names_nothing_never_passes(tree):
    tree.write(commands() | {"task.md": "Make it nice.\n", "empty.md": ""})
    assert [tree.analyze("--spec", name).code for name in ("gone.md", "empty.md")] == [2, 2]
    assert tree.analyze("--spec", "task.md").status("spec") == ["skipped"]
