"""crap4j XML, as PHPUnit writes it. It holds finished numbers for each method, and no files or lines."""

import math
from pathlib import Path

from scorecard.formats.records import ScoredMethod
from scorecard.formats.source import Unreadable, open_report
from scorecard.formats.xml_stream import elements, first_tags

ROOT = "crap_result"


def read_crap4j(path: Path) -> list[ScoredMethod] | None:
    """The methods of a crap4j report, or None if the file is in some other format."""
    with open_report(path, "coverage report") as source:
        if first_tags(source)[:1] != [ROOT]:
            return None
        methods = []
        fields: dict[str, str] = {}
        for element in elements(source):
            if element.is_in("method"):
                fields[element.tag] = element.text.strip()
            elif element.tag == "method":
                methods.append(_method(fields))
                fields = {}
        return methods


def _method(fields: dict[str, str]) -> ScoredMethod:
    if lacking := {"className", "methodName", "complexity", "coverage", "crap"} - fields.keys():
        raise Unreadable(f"a <method> has no <{min(lacking)}>")
    cc, percent, crap = (float(fields[name]) for name in ("complexity", "coverage", "crap"))
    if not (cc >= 0 and 0 <= percent <= 100 and 0 <= crap < math.inf):
        raise Unreadable(f"the numbers of {fields['methodName'][:200]} are out of range")
    return ScoredMethod(fields["className"], fields["methodName"], int(cc), percent / 100, crap)
