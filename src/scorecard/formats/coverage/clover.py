"""Clover XML, as OpenClover, PHPUnit and Istanbul write it."""

from collections.abc import Iterable, Iterator

from scorecard.formats.coverage.tally import Tally, ran
from scorecard.formats.records import FileCoverage, FunctionRecord
from scorecard.formats.xml_stream import Element


def read(elements: Iterable[Element]) -> Iterator[FileCoverage]:
    tally = Tally()
    for element in elements:
        if element.tag == "file":
            yield tally.take(element.get("path") or element["name"])
        elif element.tag == "line" and element.get("type") == "method":
            tally.functions.append(FunctionRecord(int(element["num"]), _hit(element), element.get("name")))
        elif element.tag == "line":
            tally.line(int(element["num"]), _hit(element))


def _hit(line: Element) -> bool:
    if count := line.get("count"):
        return ran(count)
    return ran(line.get("truecount", "0")) or ran(line.get("falsecount", "0"))
