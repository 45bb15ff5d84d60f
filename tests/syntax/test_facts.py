"""The fields of a row and of a file, beyond names and decisions."""

import pytest

from scorecard.facts import Comment
from scorecard.languages import EXTENSIONS, language_of_script
from scorecard.syntax import parse_files, parse_source


def rows(path, source):
    return parse_source(path, source.encode()).functions


def flagged(path, source, flag):
    return [row.symbol for row in rows(path, source) if getattr(row, flag)]


def test_positions_take_in_decorators_and_leave_out_trailing_comments():
    outer, inner = rows("a.py", '@a\n# why\n@b\ndef f():\n    "doc"\n    def g(): pass\n    return g\n    # end\n')
    assert (outer.start, outer.body_start, outer.end, outer.start_line, outer.end_line) == (
        (1, 0),
        (5, 4),
        (7, 12),
        4,
        7,
    )
    assert (outer.statements, inner.statements) == (((7, 4),), ((6, 13),))
    assert (outer.parent, inner.parent) == (None, 0)


def test_columns_are_utf16_units_in_javascript_and_bytes_elsewhere():
    assert rows("a.js", "/*é😀*/ () => a")[0].start == (1, 8)
    assert rows("a.rs", "/*é😀*/ fn a() {}")[0].start == (1, 11)


def test_javascript_statements_are_those_that_istanbul_counts():
    source = 'function f() {\n"use strict"\ntype A = 1\nlet a\nlet b = () =>\n1\nfunction g() {}\nif (a)\nreturn\n}'
    outer, arrow, _ = rows("a.ts", source)
    assert (outer.statements, arrow.statements) == (((5, 4), (8, 0), (9, 0)), ((6, 0),))


def test_rust_statements_include_the_tail_and_arm_values():
    (row,) = rows("a.rs", "fn f() {\nuse a::b;\nlet c = 1;\nmatch c {\n1 => 2,\n_ => {}\n}\n}")
    assert row.statements == ((3, 0), (4, 0), (5, 5))


def test_the_digest_ignores_place_and_indentation_only():
    (plain,) = rows("a.py", "def f():\n    return 1\n")
    (moved,) = rows("b.py", "class A:\n\tdef f():\n\t\treturn 1\n")
    (edited,) = rows("a.py", "def f():\n    return 2\n")
    assert plain.digest == moved.digest != edited.digest


def test_a_waiver_reaches_its_own_line_and_the_next():
    source = """
# sc:ignore
@decorated
def above(): pass
def beside(): pass  # sc:ignore: legacy
def after(): pass
# sc:ignore

def far(): return "sc:ignore"
# misc:ignore
def other(): pass
"""
    assert flagged("a.py", source, "ignored") == ["above", "beside"]
    assert flagged("a.rs", "/// sc:ignore\nfn a() {}\nfn b() {}", "ignored") == ["a"]
    assert flagged("a.java", "class A {\n/* sc:ignore\n */\nvoid a() {}\nvoid b() {} }", "ignored") == ["A.a"]


def test_rust_attributes_mark_tests_and_conditions():
    source = """
#[tokio::test] async fn a() {}
#[cfg(all(unix, test))] mod tests { impl T { fn b() {} } }
mod inner { #![cfg(test)] fn c() {} }
#[cfg(not(test))] fn d() {}
#[cfg(any(test, feature = "test"))] fn e() {}
#[cfg_attr(test, inline)] #[test_support::wrap] fn f() {}
"""
    assert flagged("a.rs", source, "test") == ["a", "T::b", "c"]
    assert flagged("a.rs", source, "conditional") == ["d", "e"]
    assert parse_source("a.rs", b"#![cfg(test)]\nfn a() {}").test


def test_rust_module_attributes_reach_other_files_even_when_those_are_parsed_alone(tmp_path):
    files = {
        "src/lib.rs": '#[cfg(test)] mod checks; mod shop; #[cfg(windows)] #[path = "os/win.rs"] mod sys;',
        "src/checks/mod.rs": "mod deep;",
        "src/checks/deep.rs": "",
        "src/shop.rs": "#[cfg(test)] mod inline { mod fake; } mod real;",
        "src/shop/inline/fake.rs": "",
        "src/shop/real.rs": "",
        "src/os/win.rs": "",
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source + " fn f() {}")
    leaves = parse_files(tmp_path, [name for name, source in files.items() if not source])
    assert [(file.test, file.functions[0].test, file.functions[0].conditional) for file in leaves] == [
        (True, True, False),
        (True, True, False),
        (False, False, False),
        (False, False, True),
    ]


@pytest.mark.parametrize(
    ("path", "header", "expected"),
    [
        ("a.go", "//go:build cgo\n\n", ["f"]),
        ("a_windows.go", "", ["f"]),
        ("windows.go", "", []),
        ("a.go", "// a\n", []),
    ],
)
def test_go_build_constraints(path, header, expected):
    assert flagged(path, header + "package p\nfunc f() {}\n", "conditional") == expected


def test_an_include_guard_is_no_condition():
    source = (
        "#ifndef A_H\n#define A_H\nvoid a() {}\n#if X\nvoid b() {}\n#else\nvoid c() {}\n#endif\nvoid d() {}\n#endif\n"
    )
    assert flagged("a.h", source, "conditional") == ["b", "c"]


def test_a_header_is_c_unless_it_looks_like_cpp():
    assert parse_source("a.h", b"static int new(int class) { return class; }").language == "c"
    assert parse_source("a.h", b"namespace a {\n}").language == "cpp"


def test_rows_survive_a_parse_error():
    facts = parse_source("a.py", b"def f():\n    return a or b\n\n\nx = = 1\n")
    assert (facts.approximate, facts.loc, [row.cc for row in facts.functions]) == (True, 3, [2])


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.go", "// Copyright\n\n// Code generated by stringer; DO NOT EDIT.\n\npackage p", True),
        ("a.py", "# Generated by the protocol buffer compiler.  DO NOT EDIT!\n", True),
        ("a.py", '"""This file was automatically generated from a.y."""', True),
        ("a.py", "# Generated by tools/make.py\n# Do not edit by hand.\n", True),
        ("a.cs", "//------\n// <auto-generated>\n", True),
        ("a.dart", "// GENERATED CODE - DO NOT MODIFY BY HAND\n", True),
        ("a.rs", "/* automatically generated by rust-bindgen */", True),
        ("a.php", "<?php\n/**\n * @generated\n */", True),
        ("a.min.js", "", True),
        ("a.js", "function a(b){return b};var c=1;" * 40, True),
        ("a.js", f'const image = "{"a;b" * 900}";\nfunction f() {{}}', False),
        ("a.js", f"const table = [{'1, ' * 900}];\nfunction f() {{}}", False),
        ("a.py", '"""Skips files that say "Code generated by x. DO NOT EDIT." or @generated."""', False),
        ("a.py", "# Helpers for auto-generated code. Do not edit the generated files.\n", False),
        ("a.py", "# Auto-generated ids are unique.\n", False),
        ("a.py", '"""Settings.\n\nGenerated by \'django-admin startproject\'.\n"""', False),
        ("a.go", "package p\nconst header = `\n// Code generated by x. DO NOT EDIT.\n`", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_machine_made(path, source, expected):
    assert parse_source(path, source.encode()).machine_made is expected


def test_shell_scripts_are_known_by_their_first_line():
    heads = [b"#!/bin/sh\n", b"#!/usr/bin/env -S bash -e\r\n", b"#!/usr/bin/fish\n", b"#!/bin/shy\n", b"sh"]
    assert [language_of_script(head) for head in heads] == ["bash", "bash", None, None, None]
    assert [row.symbol for row in rows("bin/run", "#!/bin/bash\nf() { :; }\n")] == ["f"]
    assert parse_source("README", b"words").skipped


@pytest.mark.parametrize("language", EXTENSIONS)
def test_comments_are_collected_on_request(language):
    comment = "# TODO int a" if language in ("python", "bash", "ruby") else "// TODO int a"
    opening = {"php": "<?php", "html": "<script>", "vue": "<script>"}.get(language, "")
    path, source = "a" + EXTENSIONS[language][0], f"{opening}\n{comment}\n".encode()
    assert parse_source(path, source, want={"comments"}).comments == (Comment(2, comment),)
    assert parse_source(path, source).comments == ()
