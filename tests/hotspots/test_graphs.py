"""The import graph and the call graph, a language at a time. Files are parsed in this process."""

import pytest

from scorecard.analysis.reach import import_graph
from scorecard.config import Config
from scorecard.engines.hotspots.graph import EXTRACTORS
from scorecard.engines.hotspots.reach import reach
from scorecard.syntax import parse_source
from scorecard.workspace.files import open_workspace
from scorecard.workspace.sources import Inventory
from support import last_name


def graph_of(tree, files):
    workspace = open_workspace(tree.write(files).path)
    sources = Inventory(workspace, Config().scope).sources
    facts = {s.path: parse_source(s.path, files[s.path].encode(), EXTRACTORS, outline=True) for s in sources}
    return import_graph(workspace, sources, facts)


# In each, the file named `user` depends on every file named `used`, and on no other.
IMPORTS = {
    "python": {
        "src/app/__init__.py": "",
        "src/app/user.py": "import json\nfrom . import used\nfrom app.sub.used import x\nfrom app.used_too import *\n",
        **dict.fromkeys(["src/app/used.py", "src/app/sub/used.py", "src/app/used_too/__init__.py"], ""),
        "src/app/json.py": "",
    },
    "node": {
        "package.json": '{"imports": {"#own/*": "./src/own/*.js"}}',
        "tsconfig.json": '{"compilerOptions": {"paths": {"@x/*": ["src/x/*"]}}} // why',
        "src/user.ts": "import './used.js'; import '@x/used'; require('./used-dir'); import 'lib'; import '#own/used';"
        "import 'lib/used'; import '@/used-too.vue'; import 'react'",
        "packages/used/package.json": '{"name": "lib", "main": "dist/index.js", "exports": {"./used": "./u.js"}}',
        **dict.fromkeys(["src/used.ts", "src/x/used.tsx", "src/used-dir/index.js", "src/own/used.js"], ""),
        **dict.fromkeys(["packages/used/src/index.ts", "packages/used/u.js", "src/used-too.vue", "src/react.ts"], ""),
    },
    "broken manifest": {"tsconfig.json": "{", "user.ts": "import 'x'; import './used'", "used.ts": ""},
    "go": {
        "go.mod": "module example.com/m\n",
        "user.go": 'package m\nimport "example.com/m/p"\ntype T int\n// Other\n'
        "func f(t T) { near(); p.Far(B); t.go2() }",
        "used.go": "package m\nfunc near() {}\n",
        "used_const.go": "package m\nconst (\n\tA = iota\n\tB\n)\n",
        "used_method.go": "package m\nfunc (t T) go2() {}\n",
        "other.go": "package m\nfunc Other() {}\n",
        "p/used.go": "package p\nfunc Far(int) {}\n",
        "q/other.go": "package q\nfunc Far(int) {}\n",
    },
    "jvm": {
        "a/user.java": "package a;\nimport b.Used2.In;\nimport c.*;\n"
        'class U { Used x; Used3 f() { g("Other"); In y; } }',
        "a/used.java": "package a;\n/** Text. */\npublic final class Used {}",
        "a/Other.java": "package a;\nclass Other {\n  class In {}\n}",
        "b/used.kt": "package b\nclass Used2 {\n  class In\n}",
        "c/used.scala": "package c\ncase class Used3()",
        "c/Idle.java": "package c;\nclass Idle {}",
    },
    "csharp": {
        "Usings.cs": "global using G;",
        "user.cs": "using B;\nnamespace A.In;\nclass U { void F(Outer o, Far f, Global g, Hidden h) { o.Extend(); } }",
        "used1.cs": "namespace A {\n  public class Outer {}\n}",
        "used2.cs": "namespace B;\npublic record Far();",
        "used3.cs": "namespace G;\ninterface Global {}",
        "used4.cs": "namespace A;\nstatic class E {\n  public static void Extend(this Outer o) {}\n}",
        "other.cs": "namespace Z;\nclass Hidden {}",
    },
    "php": {
        "user.php": "<?php\nnamespace A;\nuse B\\Far;\nrequire __DIR__ . '/used3.php';\nclass U extends Near {}",
        "used1.php": "<?php\nnamespace A;\nclass Near {}",
        "used2.php": "<?php\nnamespace B;\nclass Far {}",
        "used3.php": "<?php\n",
        "other.php": "<?php\nnamespace B;\nclass Near {}",
    },
    "rust": {
        "Cargo.toml": '[package]\nname = "app"\n',
        "src/lib.rs": "mod a;",
        "src/a/mod.rs": "",
        "src/a/user.rs": "use crate::used::X;\nuse super::used::*;\nfn f() { used::g(); my_lib::h() }\n"
        "#[cfg(test)]\nmod tests {\n    use super::*;\n}\n",
        **dict.fromkeys(["src/used/mod.rs", "src/a/used.rs", "src/a/user/used.rs", "used/src/lib.rs"], ""),
        "used/Cargo.toml": '[package]\nname = "my-lib"\n',
    },
    "c": {
        "src/user.c": '#include "x/used.h"\n#include <stdio.h>\nint f(int other) { return g() + hidden(); }',
        "include/x/used.h": "int g(void);\nint other(void);\nint hidden(void);",
        "src/used.c": "int g(void) { return 1; }",
        "src/other.c": "int other(void) { return 1; }\nstatic int hidden(void) { return 1; }",
    },
    "ruby": {
        "lib/app/user.rb": 'require "time"\nrequire "app/used"\nrequire_relative "used2"\nmodule App\n  UsedModel\nend',
        "lib/app/used_model.rb": "module App\n  class UsedModel\n  end\nend",
        **dict.fromkeys(["lib/app/used.rb", "lib/app/used2.rb", "lib/app/time.rb"], "module App\nend"),
    },
    "bash": {"bin/user.sh": 'source "$HERE/../lib/used.sh"', "lib/used.sh": "", "lib/other.sh": ""},
    "swift": {"user.swift": "func f() { Used() }", "used.swift": "struct Used {}", "other.swift": "struct Other {}"},
    "dart": {
        "pubspec.yaml": "name: app\n",
        "lib/user.dart": "import 'package:app/src/used.dart';\nimport 'used.dart';\nimport 'package:x/other.dart';",
        **dict.fromkeys(["lib/src/used.dart", "lib/used.dart", "lib/other.dart"], ""),
    },
}


@pytest.mark.parametrize("language", IMPORTS)
def test_a_file_depends_on_what_it_uses(tree, language):
    graph = graph_of(tree, IMPORTS[language])
    (user,) = [path for path in graph.files if "user." in path]
    assert set(graph.imports(user)) == {path for path in graph.files if "used" in path}


def test_dependents_go_through_cycles_and_leave_out_tests(tree):
    files = {"a.py": "import b", "b.py": "import a, c", "c.py": "", "d.py": "import a", "test_c.py": "import c"}
    graph = graph_of(tree, files)
    assert [graph.dependents(f"{name}.py") for name in "abcd"] == [2, 2, 3, 0]
    assert graph.direct_dependents("c.py") == 1


# Each function's name starts with its reach.
CALLS = {
    "python": {
        "app.py": "def called(unreached_parameter):\n    unreached_local = reached_directly\n"
        "    return 'unreached_text', unreached_local, unreached_parameter.reached_method()  # unreached_text()\n"
        "def called_by_alias(): pass\ndef reached_directly(): reached_directly()\ndef reached_by_table(): pass\n"
        "def unreached_text(): unreached_local()\ndef unreached_local(): pass\ndef unreached_parameter(): pass\n"
        "def unreached_namesake(): pass\ndef unreached_main(): pass\n"
        "class A:\n    def reached_method(self): pass\n    def unreached_method(self): pass\n"
        "TABLE = [reached_by_table]\nif __name__ == '__main__':\n    unreached_main()\n",
        "test_app.py": "from app import called, called_by_alias as b, unreached_text\ndef test_it(): called(b)\n",
        "test_other.py": "def test_it(): unreached_namesake()\n",
    },
    "javascript": {
        "app.js": "/* é😀 */ const called = () => [1].map(() => reached()), unreached = () => 1;\n"
        "function reached() {}\nmodule.exports = { called, unreached };",
        "app.test.js": "const { called, unreached } = require('./app');\ntest('unreached', () => called());",
    },
    "go": {
        "app.go": "package m\nfunc called() { reached() }\nfunc reached() {}\nfunc unreached() { called() }\n",
        "app_test.go": "package m\nfunc TestIt(t *testing.T) { called() }\n",
    },
    "java": {
        "src/main/java/A.java": "class A { void called() { reached(); } void reached() {} void unreached() {} }",
        "src/test/java/ATest.java": "class ATest { @Test void it() { new A().called(); } }",
    },
    "rust": {
        "src/lib.rs": "fn called() { reached() }\nfn reached() {}\nfn unreached() {}\n"
        "#[test]\nfn it() { assert_eq!(called(), ()); }",
    },
    "bash": {
        "lib.sh": "called() { reached-too; }\nreached-too() { :; }\nunreached() { :; }",
        "tests/run.sh": "source ../lib.sh\ncalled",
    },
}


def reach_by_symbol(graph):
    found = reach(graph)
    return {
        row.symbol: found.get((path, index), "unreached")
        for path, file in graph.files.items()
        for index, row in enumerate(file.functions)
        if path not in graph.tests and not row.test
    }


@pytest.mark.parametrize("language", CALLS)
def test_reach_follows_calls_and_not_mentions(tree, language):
    found = reach_by_symbol(graph_of(tree, CALLS[language]))
    assert set(found.values()) == {"called", "reached", "unreached"}
    wrong = {
        name: how for name, how in found.items() if not last_name(name).replace("<anon", "reached").startswith(how)
    }
    assert wrong == {}


def test_making_an_object_reaches_what_the_language_calls_for_it(tree):
    methods = "\n    def __init__(self): pass\n    def __eq__(self, other): pass\n"
    files = {
        "base.py": "class Base:\n    def __init__(self): pass\n",
        "app.py": f"from base import Base\nclass Made(Base):{methods}class Idle:{methods}",
        "test_app.py": "import app\ndef test_it(): app.Made()",
    }
    found = reach_by_symbol(graph_of(tree, files))
    assert {name: how for name, how in found.items() if how != "unreached"} == {
        "Made.__init__": "called",
        "Made.__eq__": "reached",
        "Base.__init__": "reached",
    }
