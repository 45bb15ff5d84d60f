import pytest

from scorecard.formats.diagnostics import located
from scorecard.formats.records import Diagnostic


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("./a.go:3:14: undefined: x", ("undefined: x", "./a.go", 3)),
        ("vet: calc/a.go:3:1: expected '}'", ("expected '}'", "calc/a.go", 3)),
        ("my src/é.c:10:2: fatal error: x.h: No such file\r", ("x.h: No such file", "my src/é.c", 10)),
        ("C:\\src\\a.py:7: error: Bad type  [arg-type]", ("Bad type", "C:\\src\\a.py", 7, "arg-type")),
        ("\x1b[1ma.c:1:1: \x1b[31merror: \x1b[0mno", ("no", "a.c", 1)),
        ("bin/deploy:0: unreadable", ("unreadable", "bin/deploy", None)),
        ("a.go:4:2: index 5 out of bounds [0:3]", ("index 5 out of bounds [0:3]", "a.go", 4)),
    ],
)
def test_a_located_line(line, expected):
    assert located.read([line, line]) == [Diagnostic(*expected)]


def test_other_lines_are_not_places():
    lines = ["# example.com/demo", "12:30:45: started", "2026-01-02T10:11:12: up", "see https://a.test:80: down", ""]
    assert located.read(lines) == []


def test_warnings_and_notes_are_read_on_request():
    lines = ["a.c:1:1: warning: unused [-Wunused]", "a.c:2:1: note: here", "a.c:3:1: error: no"]
    assert [found.line for found in located.read(lines)] == [3]
    assert [(found.line, found.code) for found in located.read(lines, warnings=True)] == [
        (1, "-Wunused"),
        (2, None),
        (3, None),
    ]
