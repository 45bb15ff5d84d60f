import pytest

from scorecard.languages import EXTENSIONS
from scorecard.syntax import parse_source

SCRIPT = "<script>\nimport a from 'a';\n</script>\n"
# Each import is written `module(names)`, with `?` if it is optional and `:` if it is typing-only.
CASES = {
    "python": (
        "from .. import a as b, c\nfrom .x.y import *\nimport a.b as c, d\n"
        "try:\n    import e\nexcept (ImportError, OSError) as error:\n    import f\n"
        "try:\n    import g\nexcept KeyError:\n    pass\n"
        "if t.TYPE_CHECKING:\n    import h\nif sys.platform == 'win32':\n    import i\n"
        "with suppress(ImportError):\n    import j\nif __name__ == '__main__':\n    import k\n",
        "..(a,c) .x.y(*) a.b d e? f? g h: i? j? k",
    ),
    "javascript": (
        "import a from './a'; export * from 'b'; export const c = require('c'); import(`d`); import(`./${x}`);\n"
        "require(x); try { require('e') } catch {} import('f').catch(g); x.require('h'); import '$lib/i';",
        "./a b c d e? f? $lib/i",
    ),
    "typescript": (
        "import type {A} from 'a'; import {type B, c} from 'b'; import x = require('c'); import {type D} from 'd';\n"
        "export type {E} from 'e'; let t: import('f').T;",
        "a: b c d: e: f:",
    ),
    "tsx": ("import A from 'a';\nconst b = <A/>;", "a"),
    "rust": (
        "use a::{b, c::*, d as e, self}; extern crate f as g; use ::h::i;\n#[cfg(unix)]\nuse j::k;\n"
        "fn f() { l::m::n(); Vec::new(); }",
        "a::b a::c(*) a::d a f h::i j::k? l::m::n",
    ),
    "go": ('package a\nimport (x "a/b"\n `c`)', "a/b c"),
    "java": ("import static a.b.C.d; import a.b.*;", "a.b.C.d a.b(*)"),
    "csharp": ("global using A.B; using static C.D; using E = F.G;", "A.B C.D F.G"),
    "php": (
        r"<?php use A\B as C, D; use function E\f; use G\{H, I\J}; require __DIR__ . '/a.php'; new \X\Y(); \f();",
        r"A\B D E\f G\H G\I\J ./a.php X\Y",
    ),
    "c": ('#include <a.h>\n#ifdef X\n#include "b.h"\n#endif\n', "a.h b.h"),
    "cpp": ("import a.b;\n#include <c>\n", "a.b c"),
    "bash": ('source a.sh\n. "$DIR/b.sh"\necho c\n', "a.sh $DIR/b.sh"),
    "ruby": (
        "require 'a'\nrequire_relative 'b'\nautoload :C, 'c'\nbegin\nrequire 'd'\nrescue LoadError\nend\n"
        "require 'e' if RUBY_VERSION < '3'\nrequire \"f/#{g}\"\nparams.require('h')\n",
        "a ./b c? d? e?",
    ),
    "kotlin": ("import a.b.C as D\nimport e.*\n", "a.b.C e(*)"),
    "swift": ("@testable import A\nimport struct B.C\n", "A B.C"),
    "scala": ("import a.b.{C, D => E}, f.g._\nimport h.I as J\n", "a.b(C,D) f.g(*) h.I"),
    "dart": (
        "import 'package:a/b.dart' if (dart.library.io) 'c.dart'; export 'd.dart'; part 'e.dart';",
        "package:a/b.dart c.dart? d.dart e.dart",
    ),
    "vue": (SCRIPT, "a"),
    "html": (SCRIPT, "a"),
}


def parsed(language, source):
    return parse_source("a" + EXTENSIONS[language][0], source.encode(), {"imports", "namespaces"})


def shown(found):
    names = f"({','.join(found.names)})" if found.names else ""
    return found.module + names + "?" * found.optional + ":" * found.typing_only


@pytest.mark.parametrize("language", EXTENSIONS)
def test_imports(language):
    source, expected = CASES[language]
    assert " ".join(map(shown, parsed(language, source).imports)) == expected


def test_a_page_gives_the_line_in_the_file():
    assert [found.line for found in parsed("vue", SCRIPT).imports] == [2]


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("typescript", "declare module 'a/*' {}", "a/*"),
        ("rust", "mod a { use b as c; } extern crate d as e; extern crate x; cfg_if! { mod f; }", "a c e f"),
        ("java", "package a.b;", "a.b"),
        ("kotlin", "package a.b\n", "a.b"),
        ("scala", "package a.b\n", "a.b"),
        ("csharp", "namespace A.B;", "A.B"),
        ("php", r"<?php namespace A\B;", r"A\B"),
    ],
)
def test_namespaces(language, source, expected):
    assert " ".join(parsed(language, source).namespaces) == expected
