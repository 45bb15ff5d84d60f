"""Lines that two functions share, and where a pragma's reach ends."""

import pytest

from scorecard.engines.coverage import Measure, join
from scorecard.formats.records import Block, FileCoverage, FunctionRecord
from scorecard.syntax import parse_source

MISSING, EXCLUDED = Measure("missing"), Measure("excluded")
FULL = Measure("measured", 1, 1)
C_FUNCTION = "int {}(void) {{\n  return 1;\n}}\n"


def never(*lines):
    return Measure("measured", 0, len(lines), lines)


@pytest.fixture
def measure(tmp_path):
    def run(name, source, **record):
        (tmp_path / name).write_text(source)
        facts = parse_source(name, source.encode())
        return join(tmp_path, [name], [facts], [FileCoverage(path=name, **record)]).measures[name]

    return run


def test_one_hit_proves_neither_of_two_functions_on_its_line(measure):
    assert measure("a.c", "int a(void) { return 1; } int b(void) { return 2; }\n", lines={1: True}) == [MISSING] * 2


def test_a_one_line_function_owns_its_line_where_definitions_do_not_run(measure):
    assert measure("a.c", "int a(void) { return 1; }\n", lines={1: True}) == [FULL]


def test_a_line_that_ends_one_function_and_starts_the_next_proves_neither(measure):
    source = "int a(void) {\n  int x = 1;\n  return x; } int b(void) { int y = 2;\n  return y;\n}\n"
    assert measure("a.c", source, lines={2: False, 3: True, 4: False}) == [never(2, 3), never(3, 4)]


def test_a_body_on_the_last_line_of_a_long_signature_is_not_proven_by_its_definition(measure):
    assert measure("a.py", "def f(\n    x,\n): return x\n", lines={1: True, 3: True}) == [MISSING]


def test_a_continued_statement_counts_on_the_last_line_of_a_file(measure):
    source = "def f():\n    return [\n        g()]"
    assert measure("a.py", source, lines={2: True, 3: False}) == [Measure("measured", 1, 2, (3,))]


def test_a_nested_functions_decorator_and_def_belong_to_the_function_around_it(measure):
    source = "def outer():\n    @wrap\n    def inner():\n        return 1\n"
    assert measure("a.py", source, lines={2: True, 3: True, 4: False}) == [Measure("measured", 2, 2), never(4)]


def test_a_report_that_lists_every_line_of_text_counts_only_statements(measure):
    source = "function f() {\n  return g(\n    1);\n}\n"
    assert measure("a.js", source, lines={1: True, 2: True, 3: False, 4: True}) == [FULL]
    assert measure("a.js", source, lines={2: True, 3: False}) == [Measure("measured", 1, 2, (3,))]


def test_a_named_record_finds_its_row_though_its_column_is_off(measure):
    records = [FunctionRecord(1, True, "f", column=40)]
    assert measure("a.js", "function f() { return 1; }\n\n", lines={1: True}, functions=records) == [FULL]


def test_records_go_to_rows_on_one_line_by_name_before_order(measure):
    records = [FunctionRecord(1, False, "b"), FunctionRecord(1, True, "a")]
    source = "int a(void) { return 1; } int b(void) { return 2; }\n"
    assert measure("a.c", source, lines={1: True}, functions=records) == [FULL, never(1)]


def test_a_block_names_the_statements_from_its_start_up_to_its_end(measure):
    source = "package a\nfunc F() {\n\ta()\n\tb()\n\tc()\n}\n"
    blocks = [Block((3, 1), (5, 1), False, 2), Block((5, 1), (5, 4), True)]
    assert measure("a.go", source, blocks=blocks, count_statements=True) == [Measure("measured", 1, 3, (3, 4))]


def test_a_range_of_exclusion_needs_its_end(measure):
    source = "int f() {\n a();\n // LCOV_EXCL_START\n b(); // ignore\n c();\n d(); // LCOV_EXCL_STOP\n e();\n}\n"
    lines = dict.fromkeys([2, 4, 5, 6, 7], False)
    assert measure("a.c", source, lines=lines) == [never(2, 7)]
    assert measure("a.c", source.replace("LCOV_EXCL_STOP", "no end"), lines=lines) == [never(2, 4, 5, 6, 7)]


def test_a_pragma_on_one_function_spares_the_next(measure):
    source = "// LCOV_EXCL_FUNCTION\n" + C_FUNCTION.format("a") + C_FUNCTION.format("b")
    assert measure("a.c", source, lines={3: False, 6: False}, omits_unused=True) == [EXCLUDED, never(6)]


def test_a_pragma_on_a_functions_first_statement_explains_its_absence(measure):
    assert measure("a.py", "def f(x):\n    if x:  # pragma: no cover\n        g()\n", lines={1: True}) == [EXCLUDED]


def test_a_pragma_on_a_sibling_does_not_explain_a_methods_absence(measure):
    source = "class A:\n    def a(self):  # pragma: no cover\n        g()\n\n    def b(self):\n        g()\n"
    assert measure("a.py", source, lines={1: True}) == [EXCLUDED, MISSING]
