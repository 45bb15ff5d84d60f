"""Cobertura XML. One file can be many classes, each of which becomes a record."""

from collections.abc import Iterable, Iterator

from scorecard.formats.coverage.tally import Tally, ran
from scorecard.formats.records import FileCoverage, FunctionRecord
from scorecard.formats.xml_stream import Element


def read(elements: Iterable[Element]) -> Iterator[FileCoverage]:
    roots: tuple[str, ...] = ()
    tally = Tally()
    method_lines: list[int] = []
    for element in elements:
        if element.tag == "line":
            number = int(element["number"])
            method_lines.append(number)
            # Istanbul gives a method one line, its first, with the number of calls.
            if not element.inherited("method", "hits"):
                tally.line(number, ran(element["hits"]))
        elif element.tag == "method":
            tally.functions += _function(element, method_lines)
            method_lines = []
        elif element.tag == "class":
            yield tally.take(element["filename"], roots)
            method_lines = []
        elif element.tag == "source" and element.text.strip():
            roots += (element.text.strip(),)


def _function(method: Element, lines: list[int]) -> list[FunctionRecord]:
    calls = method.get("hits") or method.get("line-rate")
    return [FunctionRecord(min(lines), ran(calls), method.get("name"))] if lines and calls else []
