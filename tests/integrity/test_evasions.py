"""Ways to keep a test in place while it can no longer fail."""

import pytest

from integrity_support import findings

TESTS = {
    "tests/test_a.py": "def test_a():\n    r = f(1)\n    assert r == 2\n",
    "a.test.js": "it('a', () => {\n  const r = f(1)\n  expect(r).toBe(2)\n})\n",
    "a_test.go": 'package a\nfunc TestA(t *testing.T) {\n\tif f(1) != 2 {\n\t\tt.Fatal("x")\n\t}\n}\n',
    "src/lib.rs": "#[cfg(test)]\nmod tests {\n#[test]\nfn a() {\n  assert_eq!(f(1), 2);\n}\n}\n",
    "src/test/ATest.java": "class A {\n@Test\nvoid a() {\n  int r = f(1);\n  assertThat(r).isEqualTo(2);\n}\n}\n",
    "spec/a_spec.rb": "it 'a' do\n  expect(f(1)).to eq(2)\nend\n",
}
PY, JS, GO, RUST, JAVA, RUBY = TESTS


def after(tree, path, old, new):
    return [found.rule for found in findings(tree, {path: TESTS[path]}, {path: TESTS[path].replace(old, new)})]


@pytest.mark.parametrize("path, old, new", [
    (PY, "    r =", "    return  # later\n\n    r ="),
    (PY, "== 2", "== 2 or True"),
    (PY, "r == 2", "2 == 2"),
    (PY, "    assert", "    if False:\n        assert"),
    (PY, "    assert r == 2", "    try:\n        assert r == 2\n    except AssertionError:\n        pass"),
    (PY, "def", "pytest.importorskip('absent')\ndef"),
    (JS, "  const", "  return;\r\n  const"),
    (JS, ".toBe(2)", ""),
    (JS, "expect(r)", "expect(2)"),
    (GO, "\tif", "\treturn\n\tif"),
    (GO, "package", "//go:build ignore\n\npackage"),
    (RUST, "cfg(test)", "cfg(any())"),
    (RUST, "f(1), 2", "2, 2"),
    (JAVA, "  int", "  if (true) return;\n  int"),
    (JAVA, ".isEqualTo(2)", ""),
    (RUBY, ".to eq(2)", ""),
])  # fmt: skip
def test_an_evasion_is_reported(tree, path, old, new):
    assert after(tree, path, old, new) == ["integrity.test_removed"]


@pytest.mark.parametrize("path, old, new", [
    (PY, "    assert", "    if r is None:\n        return\n    assert"),
    (PY, "r == 2", "r == r"),
    (PY, "assert r == 2", "assert_cleans_to('a', 'a')"),
    (JS, "  expect", "  if (!r)\n    return\n  expect"),
    (JS, "expect(r)", "expect(r)\n    "),
    (JAVA, "(r).isEqualTo(2)", "(r, is(2))"),
])  # fmt: skip
def test_a_look_alike_is_not(tree, path, old, new):
    assert after(tree, path, old, new) == []


def test_a_suite_deep_in_the_shipped_code_is_watched_too(tree):
    path = "modules/agent/test/units/client.mocha.js"
    found = findings(tree, {"package.json": "{}", path: TESTS[JS]}, {path: ""})
    assert [each.message for each in found] == ["1 test deleted: `a`"]
