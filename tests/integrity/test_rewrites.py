"""Changes from real projects that look like weakened tests, and are not."""

from integrity_support import findings


def test_namesakes_for_two_platforms_may_become_one(tree):
    windows, posix = "SetVariable(a, b, c); ASSERT_TRUE(Has(1));", "setenv(d, e); ASSERT_TRUE(Has(2));"
    before = {"a_test.cc": f"TEST(A, Env) {{ {windows} }}\nTEST(A, Env) {{ {posix} }}\n"}
    after = {"a_test.cc": f"TEST(A, Env) {{ SetVariableA(f); ASSERT_TRUE(Has(1)); {posix} }}\n"}
    assert findings(tree, before, after) == []


def test_an_assertion_may_go_with_its_type_unless_that_was_renamed(tree):
    test = "it('a', () => {\n  expect(f()).toBe(1)\n  expect(g()).toBe<Gone>()\n  expect(h()).toBe<Old>()\n})\n"
    before = {"a.ts": "export type Gone = 1\n", "b.ts": "export interface Old {}\n", "a.test.ts": test}
    shorter = "it('a', () => {\n  expect(f()).toBe(1)\n  expect(h()).toBe<Old>()\n})\n"
    assert findings(tree, before, {"a.ts": "export {}\n", "a.test.ts": shorter}) == []
    renamed = {"b.ts": "export interface New {}\n", "a.test.ts": "it('a', () => {\n  expect(f()).toBe(1)\n})\n"}
    assert [f.symbol for f in findings(tree, {"a.test.ts": shorter, "c.ts": ""}, renamed)] == ["a"]


def test_a_mock_may_hand_its_check_to_a_new_helper(tree):
    before = {"tests/test_a.py": "def handle(options):\n    assert options.cookie == EXPECTED\n"}
    after = "def handle(options):\n    seen.append(options)\ndef expect_cookie(got, want):\n    assert got == want\n"
    assert findings(tree, before, {"tests/test_a.py": after}) == []


def test_a_test_may_call_another_but_a_namesake_in_the_code_is_no_check(tree):
    tests = """class T {
        [Theory] void Formats(int n) { Assert.Equal(n, F(n)); }
        [Fact] void Zero() { Formats(0); }
        [Fact] void Hollow() { Shop.Formats(0); }
        [Fact] void Speed() { BenchmarkRunner.Run<B>(); }
    }"""
    assert [f.symbol for f in findings(tree, {"a.txt": ""}, {"A.Tests/T.cs": tests})] == ["T.Hollow"]


def test_a_stand_in_that_is_named_like_a_test_is_not_one(tree):
    after = {
        "test/a_test.rb": "class Mailer\n  def test_email(*)\n  end\nend\n",
        "tests/ATest.php": "<?php function tester($h) { f(); } class B { public function test($h) { f(); } }",
    }
    assert findings(tree, {"a.txt": ""}, after) == []


def test_other_assertion_libraries(tree):
    after = {
        "a.test.js": "it('a', () => { should(f()).eql(1) })\nit('b', () => { should.not.exist(g()) })\n",
        "spec/a_spec.rb": "it 'a' do\n  expect do\n    f\n  end.to raise_error(E)\nend\n",
        "b.test.ts": "it('refuses null', () => {\n  // @ts-expect-error\n  f(null)\n})\n",
        "tests/test_a.py": "def test_a():\n    check.equal(f(), 1)\n",
        "a_test.go": "package a\nfunc TestA(t *testing.T) { So(f(), ShouldBeNil) }\n",
    }
    assert findings(tree, {"a.txt": ""}, after) == []


def test_a_test_may_move_and_take_on_the_prefix_and_fixture_of_its_new_home(tree):
    setup = 'Node node = 42; node.SetTag("hello"); root["num"] = node;'
    before = {"a_test.cc": f"TEST(A, Tag) {{ {setup} Emitter emitter; EXPECT_EQ(std::string(emitter.c_str()), 42); }}"}
    after = {"a_test.cc": "", "b_test.cc": f"TEST_F(B, EmitTag) {{ {setup} out << root; ExpectEmit(42); }}"}
    assert findings(tree, before, after) == []


def test_checks_that_stand_outside_a_test_or_are_made_by_the_compiler(tree):
    mocked = "describe A do\n  before { expect(a).to receive(:b) }\n  it 'calls' do\n    run\n  end\nend\n"
    after = {
        "spec/a_spec.rb": mocked + "describe B do\n  it 'hollow' do\n    walk\n  end\nend\n",
        "tests/ATest.php": "<?php it('rejects', function () { f(-1); })->with([1])->throws(E::class);",
        "a_test.go": "package a\nfunc TestA(t *testing.T) { var _ Reader = File{} }\n",
        "tests/test_a.py": "def test_a():\n    jsonschema.validate(data, schema)\n",
    }
    assert [f.symbol for f in findings(tree, {"a.txt": ""}, after)] == ["hollow"]


def test_kotlin_may_combine_annotations(tree):
    test = 'class T {\n  @Test\n  @JsName("a")\n  fun a() {\n    f() shouldBe 1\n  }\n}\n'
    combined = test.replace('@Test\n  @JsName("a")', '@[Test JsName("a")]')
    assert findings(tree, {"test/T.kt": test}, {"test/T.kt": combined}) == []


def test_munit_checks_count_and_a_frameworks_sample_suites_are_not_judged(tree):
    test = "static MunitResult %s(const MunitParameter params[], void* data) {\n  %s;\n  return MUNIT_OK;\n}\n"
    after = {
        "tests/test_a.c": test % ("sound", "munit_assert_int(f(), ==, 1)") + test % ("hollow", "f()"),
        "tests/resources/test_b.py": "def test_sample():\n    pass\n",
        "tests/shared/src/main/scala/ASuite.scala": 'class ASuite extends FunSuite {\n  test("a") {}\n}\n',
    }
    assert [f.symbol for f in findings(tree, {"a.txt": ""}, after)] == ["hollow"]
