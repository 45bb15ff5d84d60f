"""The changes that the built-in mutator makes."""

import pytest

from mutation_samples import SAMPLES
from scorecard.engines.mutation.draft import mutated
from scorecard.languages import EXTENSIONS, language_of
from scorecard.syntax import parse_files

EXPECTED = {
    "a.py": ["if a <= b and", "if a < b and xs", "a is None", "elif not ready(a)", "if not x]", "return None"],
    "a.js": ["if (!ready(a))", "i--", "return undefined;", "(x) => undefined;"],
    "a.ts": ["a === b.length", 'return "";', "return undefined!;"],
    "a.tsx": ["if (!p.hidden)", "p.b || <b/>"],
    "a.vue": ["a >= 1", "return 1;"],
    "a.html": ["a >= 1", "return undefined;"],
    "a.go": ["return 0, nil", "; !ok {", "return !(g(a))"],
    "a.rs": ["while !ready(a)", "    0", "{ !(g(a)) }"],
    "A.java": ["a = !b ?", "return null;"],
    "A.cs": ["a <= 1", "return default;"],
    "a.php": ["elseif (!$b)", "g($a) or $b"],
    "a.c": ["a -= *p", "return 0;"],
    "a.cpp": ["a < 1 or not b", "return {};"],
    "a.sh": ['"$1" -le 2', 'elif ! ready "$1"', "(( $1 >= 2 ))", "$1 / 2", "while ready;", "] && return 1"],
    "a.rb": ["unless !b", "if !(list.include? a)", "def h?(a) = nil"],
    "a.kt": ["n--", "    return 0", "Boolean = !(g(a))"],
    "a.swift": ["while !ready(a)", "    return 0"],
    "a.scala": ["a <= 1", "n / 2", "Boolean = !(g(a))"],
    "a.dart": ["a != 2", "  return 0;", "=> !(g(a));"],
}


def edits_of(tree, name, source):
    (facts,) = parse_files(tree.write({name: source}).path, [name], {"mutations"})
    return facts.mutations


def test_every_language_has_a_sample():
    assert set(map(language_of, SAMPLES)) == set(EXTENSIONS)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_mutant_differs_parses_and_keeps_the_line_numbers(tree, name):
    source = SAMPLES[name].encode()
    edits = edits_of(tree, name, source)
    assert [code for code in EXPECTED[name] if not any(code in edit.after for edit in edits)] == []
    mutants = {f"{number}{name}": mutated(source, edit) for number, edit in enumerate(edits)}
    assert len({source, *mutants.values()}) == len(edits) + 1
    assert {content.count(b"\n") for content in mutants.values()} == {source.count(b"\n")}
    parsed = parse_files(tree.write(mutants).path, list(mutants))
    assert [mutants[facts.path] for facts in parsed if facts.approximate or facts.skipped] == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(a):\n    return a < 1  # sc:no-mutate\n"),
        ("a.py", "LIMIT = 1 + 2\ndef f(a=1 + 2):\n    assert a > 0\n    print('a' + a)\n"),
        ("a.js", "const f = () => log(1);\n"),
        ("a.rb", "def f(a)\n  puts a\nend\n"),
        ("a.sh", "f() {\n  echo a > b\n}\n"),
    ],
)
def test_what_is_left_alone(tree, name, source):
    assert edits_of(tree, name, source) == ()


@pytest.mark.parametrize(
    ("encoding", "line_end", "comment"),
    [("utf-8-sig", "\n", "é"), ("utf-8", "\r\n", "é"), ("latin-1", "\n", "é"), ("utf-16", "\n", "é")],
)
def test_the_spelling_of_a_file_changes_no_mutant(tree, encoding, line_end, comment):
    source = f"# {comment}\ndef f(a):\n    return g(\n        a,\n    )\n".replace("\n", line_end).encode(encoding)
    (edit,) = edits_of(tree, "a.py", source)
    assert mutated(source, edit).decode("latin-1").split()[-4:] == ["def", "f(a):", "return", "None"]


def test_a_line_that_was_edited_since_is_not_mutated(tree):
    (edit,) = edits_of(tree, "a.py", "def f(a):\n    return a\n")
    assert mutated(b"def f(b):\n    return b\n", edit) is None
