"""JaCoCo XML. A path is the package and the file's name, with no source folder."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator

from scorecard.formats.coverage.tally import Tally, ran
from scorecard.formats.records import FileCoverage, FunctionRecord
from scorecard.formats.xml_stream import Element


def read(elements: Iterable[Element]) -> Iterator[FileCoverage]:
    tally = Tally()
    methods: dict[str, list[FunctionRecord]] = defaultdict(list)
    for element in elements:
        if element.tag == "line":
            tally.line(int(element["nr"]), ran(element.get("ci", "0")))
        elif element.tag == "counter" and element.get("type") == "METHOD" and element.is_in("method"):
            methods[element.inherited("class", "sourcefilename")] += _function(element)
        elif element.tag == "sourcefile":
            tally.functions = methods.pop(element["name"], [])
            yield tally.take(posixpath.join(element.inherited("package", "name"), element["name"]))
        elif element.tag == "package":
            methods.clear()


def _function(counter: Element) -> list[FunctionRecord]:
    name, line = counter.inherited("method", "name"), counter.inherited("method", "line")
    # The static initializer runs the line on which a field's lambda is written, without calling it.
    return [FunctionRecord(int(line), ran(counter["covered"]), name)] if line and name != "<clinit>" else []
