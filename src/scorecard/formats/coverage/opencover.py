"""OpenCover XML, as OpenCover and coverlet write it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from scorecard.formats.coverage.tally import Tally, ran
from scorecard.formats.records import FileCoverage, FunctionRecord
from scorecard.formats.xml_stream import Element

_HIDDEN_LINE = 0xFEEFEE
"""Where the compiler puts code that it generated."""


def read(elements: Iterable[Element]) -> Iterator[FileCoverage]:
    module = _Module()
    for element in elements:
        if element.tag == "SequencePoint":
            module.add_point(element)
        elif element.tag == "Module":
            yield from module.records()
            module = _Module()
        else:
            module.note(element)


class _Module:
    """File ids mean something only inside their module."""

    def __init__(self) -> None:
        self.paths: dict[str, str] = {}
        self.files: dict[str, Tally] = defaultdict(Tally)
        self.method_file = ""
        self.method_name = ""
        self.method_lines: list[tuple[int, bool]] = []

    def add_point(self, point: Element) -> None:
        line, hit = int(point["sl"]), ran(point["vc"])
        if line != _HIDDEN_LINE:
            self.method_file = point.get("fileid", self.method_file)
            self.files[self.method_file].line(line, hit)
            self.method_lines.append((line, hit))

    def note(self, element: Element) -> None:
        if element.tag == "File":
            self.paths[element["uid"]] = element["fullPath"]
        elif element.tag == "FileRef":
            self.method_file = element["uid"]
        elif element.tag == "Name":
            self.method_name = element.text.partition("(")[0].rpartition("::")[2]
        elif element.tag == "Method" and self.method_lines:
            called = any(hit for _, hit in self.method_lines)
            function = FunctionRecord(min(self.method_lines)[0], called, self.method_name)
            self.files[self.method_file].functions.append(function)
            self.method_lines = []

    def records(self) -> list[FileCoverage]:
        return [self.files[uid].take(path) for uid, path in self.paths.items() if uid in self.files]
