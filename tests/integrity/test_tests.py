"""Deleted, skipped and empty tests, in each language's frameworks."""

from dataclasses import dataclass

import pytest

from integrity_support import findings


@dataclass
class Dialect:
    path: str
    frame: str
    """The file, around TESTS."""
    test: str
    """A test called NAME, around BODY."""
    check: str
    """Of the value N."""
    skip: tuple[str, str]
    """What to replace, to skip a test."""
    call: str = "run(7);"

    def case(self, name, *values, body=""):
        checks = "\n    ".join([self.call, *(self.check.replace("@N", str(value)) for value in values), body])
        return self.test.replace("NAME", name).replace("BODY", checks)

    def file(self, *tests):
        return {self.path: self.frame.replace("TESTS", "\n".join(tests))}


JS = ("describe('x', () => {\nTESTS});\n", "it('NAME', () => {\n    BODY\n});\n", "expect(f(@N)).toBe(@N1);")
DIALECTS = [
    Dialect(
        "tests/test_a.py",
        "TESTS",
        "def test_NAME():\n    BODY\n",
        "assert f(@N) == @N1",
        ("def", "@pytest.mark.skip\ndef"),
    ),
    Dialect("a.test.js", *JS, ("it(", "it.skip(")),
    Dialect("src/a.spec.tsx", *JS, ("it(", "xit(")),
    Dialect(
        "src/lib.rs",
        "#[cfg(test)]\nmod tests {\nTESTS}\n",
        "#[test]\nfn NAME() {\n    BODY\n}\n",
        "assert_eq!(f(@N), @N1);",
        ("fn", "#[ignore]\nfn"),
    ),
    Dialect(
        "a_test.go",
        "package a\nTESTS",
        "func Test_NAME(t *testing.T) {\n    BODY\n}\n",
        'if f(@N) != 1 { t.Errorf("@N1") }',
        ("run(7)", "t.Skip()\nrun(7)"),
    ),
    Dialect(
        "src/test/ATest.java",
        "class A {\nTESTS}\n",
        "@Test\nvoid NAME() {\n    BODY\n}\n",
        "assertEquals(@N1, f(@N));",
        ("@Test", "@Disabled @Test"),
    ),
    Dialect(
        "src/test/ATest.kt",
        "class A {\nTESTS}\n",
        "@Test\nfun NAME() {\n    BODY\n}\n",
        "f(@N) shouldBe @N1",
        ("@Test", "@Ignore @Test"),
    ),
    Dialect(
        "src/test/ASpec.scala",
        "class A extends S {\nTESTS}\n",
        'test("NAME") {\n    BODY\n}\n',
        "assert(f(@N) == @N1)",
        ("test(", "ignore("),
    ),
    Dialect(
        "A.Tests/A.cs",
        "class A {\nTESTS}\n",
        "[Fact]\npublic void NAME() {\n    BODY\n}\n",
        "Assert.Equal(@N1, f(@N));",
        ("Fact", 'Fact(Skip = "no")'),
    ),
    Dialect(
        "tests/ATest.php",
        "<?php\nclass A {\nTESTS}\n",
        "/** @test */\npublic function NAME() {\n    BODY\n}\n",
        "$this->assertSame(@N1, f(@N));",
        ("run(7)", "$this->markTestSkipped(); run(7)"),
    ),
    Dialect(
        "tests/a.c",
        "TESTS",
        "static void test_NAME(void) {\n    BODY\n}\n",
        "TEST_ASSERT_EQUAL(@N1, f(@N));",
        ("run(7)", "TEST_IGNORE(); run(7)"),
    ),
    Dialect(
        "tests/a.cpp",
        "TESTS",
        "TEST(Suite, NAME) {\n    BODY\n}\n",
        "EXPECT_EQ(f(@N), @N1);",
        (", first", ", DISABLED_first"),
    ),
    Dialect(
        "tests/b.cpp",
        "TESTS",
        'TEST_CASE("NAME") {\n    BODY\n}\n',
        "REQUIRE(f(@N) == @N1);",
        ("run(7)", "SKIP(); run(7)"),
    ),
    Dialect(
        "test/a.bats",
        "TESTS",
        '@test "NAME" {\n    BODY\n}\n',
        '[ "$(f @N)" = @N1 ]',
        ("run 7", "skip\n run 7"),
        "run 7",
    ),
    Dialect(
        "spec/a_spec.rb",
        "describe A do\nTESTS\nend\n",
        "it 'NAME' do\n    BODY\nend\n",
        "expect(f(@N)).to eq(@N1)",
        ("it ", "xit "),
    ),
    Dialect(
        "test/a_test.rb",
        "class A < T\nTESTS\nend\n",
        "def test_NAME\n    BODY\nend\n",
        "assert_equal @N1, f(@N)",
        ("run(7)", "skip\nrun(7)"),
    ),
    Dialect(
        "test/a_test.dart",
        "void main() {\nTESTS}\n",
        "test('NAME', () {\n    BODY\n});\n",
        "expect(f(@N), @N1);",
        ("});", "}, skip: true);"),
    ),
]
PYTHON, JAVASCRIPT = DIALECTS[:2]


def in_every_language(make):
    return {path: text for dialect in DIALECTS for path, text in make(dialect).items()}


@pytest.mark.parametrize("change, rule, words", [
    (lambda d: [d.case("second", 4, 5)], "test_removed", "first"),
    (lambda d: [d.case("first", 2), d.case("second", 4, 5)], "test_removed", "lost 1 assertion"),
    (lambda d: [d.case("first", 2, 3).replace(*d.skip), d.case("second", 4, 5)], "test_removed", "newly skipped"),
    (lambda d: [d.case("first", 2, 3), d.case("second", 4, 5), d.case("third")], "no_assertion", "third"),
    (lambda d: [d.case("second", 4, 5), d.case("renamed", 2, 3), d.case("third", 6)], None, ""),
    (lambda d: [d.case("first", 2), d.case("second", 3, 4, 5)], None, ""),
    (lambda d: [d.case("first", 2, 9), d.case("second", 4, 5)], None, ""),
])  # fmt: skip
def test_every_language(tree, change, rule, words):
    before = in_every_language(lambda d: d.file(d.case("first", 2, 3), d.case("second", 4, 5)))
    found = findings(tree, before, in_every_language(lambda d: d.file(*change(d))))
    assert sorted((f.file, f.rule) for f in found) == [(path, f"integrity.{rule}") for path in sorted(before) if rule]
    assert [f.message for f in found if words not in f.message] == []


def test_a_test_may_move_to_another_file_but_not_out_of_the_suite(tree):
    first, second = PYTHON.case("first", 2, 3), PYTHON.case("second", 4, 5)
    before = {"tests/test_a.py": first, "tests/test_b.py": second}
    after = {
        "tests/test_a.py": "",
        "tests/test_c.py": "import x\n" + first,
        "tests/test_b.py": None,
        "tests/b.py": second,
    }
    assert [f.message for f in findings(tree, before, after)] == ["1 test deleted: `test_second`"]


def test_the_tests_of_deleted_code_may_go_but_not_those_of_renamed_code(tree):
    code = "def gone(x):\n    return x\n\ndef kept(x):\n    if x:\n        return 1\n"
    before = {"a.py": code, "tests/test_x.py": "def test_a():\n    assert gone(1)\ndef test_b():\n    assert kept(2)\n"}
    after = {"a.py": code.split("\n\n")[1].replace("kept", "other"), "tests/test_x.py": None}
    assert [f.message for f in findings(tree, before, after)] == ["1 test deleted: `test_b`"]


def test_tests_may_be_merged_and_assertions_extracted(tree):
    before = "def test_a():\n    assert f(1) == 2\ndef test_b():\n    assert f(3) == 4\n"
    before += "def test_c():\n    r = g()\n    assert r.x == 5\n    assert r.y == 6\n"
    after = "@pytest.mark.parametrize('x, y', [(1, 2), (3, 4)])\ndef test_f(x, y):\n    assert f(x) == y\n"
    after += "def test_c():\n    r = g()\n    is_at(r, 5, 6)\ndef is_at(p, x, y):\n    assert (p.x, p.y) == (x, y)\n"
    assert findings(tree, {"tests/test_a.py": before}, {"tests/test_a.py": after}) == []


def test_an_assertion_is_lost_when_commented_out_or_made_vacuous(tree):
    before = "def test_a():\n    r = f()\n    assert r == 1\ndef test_b():\n    r = g()\n    assert r == 2\n"
    after = before.replace("assert r == 1", "# assert r == 1").replace("r == 2", "True")
    assert [f.symbol for f in findings(tree, {"test_a.py": before}, {"test_a.py": after})] == ["test_a", "test_b"]


def test_a_mark_on_a_group_is_one_finding(tree):
    python = "class TestA:\n    def test_a(self):\n        assert a\n    def test_b(self):\n        assert b\n"
    before = {"test_a.py": python, "test_b.py": python} | JAVASCRIPT.file(
        JAVASCRIPT.case("a", 2), JAVASCRIPT.case("b", 3)
    )
    after = {
        "test_a.py": "@unittest.skip('slow')\n" + python,
        "test_b.py": "pytestmark = pytest.mark.skip\n" + python,
        "a.test.js": before["a.test.js"].replace("describe", "describe.skip"),
        "b.test.js": "it.only('new', () => { expect(x).toBe(9) })\nit.skip('later', () => {})\n",
    }
    found = {f.file: f.message.partition(":")[0] for f in findings(tree, before, after)}
    assert found == dict.fromkeys(before, "2 tests are newly skipped") | {"b.test.js": "The other tests are skipped"}


def test_a_test_that_the_grammar_loses_is_not_deleted(tree):
    test = "@A\n@B\nclass T {\n  @Test\n  fun one() {\n    assertEquals(2, f())\n  }\n}\n"
    assert findings(tree, {"test/T.kt": test}, {"test/T.kt": test.replace("@Test\n  fun", "@Test\n  broken")}) == []


def test_a_new_subtest_may_be_skipped(tree):
    test = 'package a\nfunc TestA(t *testing.T) {\n t.Run("one", func(t *testing.T) { t.Error(1) })\n}\n'
    grown = test.replace("\n}", '\n t.Run("two", func(t *testing.T) { t.Skip() })\n}')
    assert findings(tree, {"a_test.go": test}, {"a_test.go": grown}) == []


def test_what_counts_as_a_check(tree):
    bodies = [
        "with pytest.raises(E): f()",
        "m.assert_called_once()",
        "looks_right(f())",
        "print('assert x')",
        "assert 1",
        "assert ok",
    ]
    after = {
        "tests/test_a.py": "".join(f"def test_{n}():\n    {body}\n" for n, body in enumerate(bodies)),
        "tests/test_b.py": "@pytest.fixture\ndef test_client():\n    return 1\n",
        "tests/fixtures/test_c.py": "def test_sample():\n    pass\n",
        "a_test.go": "package a\nfunc TestA(t *testing.T) { helper(t, 1) }\n",
        "src/test/A.java": "class A { @Test(expected = E.class) void a() { f(); } @Test void b() { verify(m).f(); } }",
        "tests/a.rs": "#[test]\n#[should_panic]\nfn a() { f(); }\n",
        "src/shipped.py": "def test_connection():\n    connect()\n",
    }
    helpers = {"tests/util.py": "def looks_right(x):\n    inner(x)\ndef inner(x):\n    assert x\n"}
    assert [f.symbol for f in findings(tree, helpers, after)] == ["test_3", "test_4"]
