"""The html, links and a11y engines, which share one reading of the markup."""

from collections.abc import Sequence

from scorecard.engines.subject import Facts, StaticEngine, Subject
from scorecard.engines.web.selection import markup_paths
from scorecard.model import Check


def _run(subject: Subject, facts: Facts) -> Sequence[Check]:
    from scorecard.engines.web.checks import run

    return run(subject, facts)


ENGINE = StaticEngine(("html", "links", "a11y"), _run, want=("markup",), also_parse=markup_paths)
