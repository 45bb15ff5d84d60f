"""A small project with known coverage, and its HTML report."""

from msgspec import convert

from scorecard.model import Scorecard
from scorecard.report import render
from scorecard.report.view import View
from support import commands, lcov, py_function

MEASURED = ("--coverage", "cover.info")


def shop(tree, untested_cc=9):
    """`untested` has no coverage, `half` (lines 1-14) lacks its `return`s, and `safe` is simple and covered."""
    half = {line: int(line % 2 == 0) for line in range(2, 15)}
    report = lcov("pay.py", dict.fromkeys(range(2, 2 * untested_cc + 1), 0)) + lcov("cart.py", half | {18: 1})
    cart = py_function("half", 7) + py_function("safe", 1)
    return tree.write(
        commands() | {"pay.py": py_function("untested", untested_cc), "cart.py": cart, "cover.info": report}
    )


def card_of(tree, *args):
    return convert(tree.analyze(*args).card, Scorecard)


def saved(tree, card, **view):
    """The report's address."""
    path = tree.path.with_name("report.html")
    path.write_text(render(card, "html", View(root=tree.path, **view)), encoding="utf-8")
    return path.as_uri()
