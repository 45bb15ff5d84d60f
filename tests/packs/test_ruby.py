import pytest

from support import require

LIBRARY = {"Gemfile": "", "lib/calc.rb": "def one\n  1\nend\ndef short() = 2\n"}
_SPEC = "require 'calc'\n{}\nRSpec.describe('calc') {{ it('is one') {{ expect(one).to eq 1 }} }}\n"
_UNIT = """require '{}'
require 'calc'
class CalcTest < {}
  def test_right; assert_equal 1, one; end
  def test_later; {} 'later'; end
  def test_wrong
    assert_equal "2", one
  end
  def test_raises
    raise 'no'
  end
end
"""


@pytest.fixture(autouse=True)
def _tools():
    require("ruby", "rspec")


@pytest.mark.parametrize(
    "framework", [("minitest/autorun", "Minitest::Test", "skip"), ("test/unit", "Test::Unit::TestCase", "omit")]
)
def test_unit_tests_are_counted_and_located(tree, framework):
    files = {"test/calc_test.rb": _UNIT.format(*framework), "test/test_load.rb": "\nNope\n"}
    run = tree.commit(LIBRARY | files).analyze()
    assert run.places("test.failed") == [("test/calc_test.rb", 7), ("test/calc_test.rb", 10), ("test/test_load.rb", 2)]
    assert run.gate("tests")["reason"] == "3 tests failed"
    assert [run.row(name)["coverage"] for name in ("one", "short")] == [1, 0]
    assert tree.git("status", "--porcelain") == ""


def test_the_projects_own_simplecov_and_an_outdated_lock_file(tree):
    helper = (
        "require 'simplecov'\nSimpleCov.start { add_filter '/old/'; minimum_coverage 100; enable_coverage :branch }\n"
        "RSpec.configure { |config| config.example_status_persistence_file_path = 'examples.txt' }\n"
    )
    files = {
        "Gemfile": "gem 'rspec'\ngem 'simplecov'\n",
        "Gemfile.lock": "GEM\n  specs:\n\nPLATFORMS\n  ruby\n\nDEPENDENCIES\n",
        ".rspec": "--require spec_helper",
        "spec/spec_helper.rb": helper,
        "spec/calc_spec.rb": _SPEC.format("require 'marked'\nraise 'no bundle' unless defined?(Bundler)"),
        "lib/old/a.rb": "def old\n  1\nend\n",
        "lib/marked.rb": "# :nocov:\ndef marked\n  1\nend\n# :nocov:\n",
    }
    run = tree.commit(LIBRARY | files).analyze()
    assert (run.status("tests"), run.row("one")["coverage"]) == (["pass"], 1)
    assert [run.row(name)["basis"] for name in ("old", "marked")] == ["excluded", "excluded"]
    assert tree.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("spec", "status"),
    [
        (_SPEC.format("require 'absent_gem'"), "unavailable"),
        (_SPEC.format("require 'bundler/setup'"), "unavailable"),
        (_SPEC.format("require 'calc/misspelt'"), "fail"),
        ("", "skipped"),
    ],
)
def test_a_suite_that_does_not_run_is_no_pass(tree, spec, status):
    run = tree.commit(LIBRARY | {"Gemfile": "gem 'absent_gem'\n", "spec/calc_spec.rb": spec}).analyze()
    assert run.status("tests") == [status]
    assert tree.git("status", "--porcelain") == ""


def test_rubocop_and_templates(tree):
    require("rubocop")
    files = {
        ".rubocop.yml": "AllCops:\n  DisabledByDefault: true\n  TargetRubyVersion: 3.0\n  Exclude: [lib/templates/*]\n"
        "Style/Not:\n  Enabled: true\n",
        "lib/b.rb": "\np((not 1))\n",
        "lib/templates/model.rb": "class <%= name %>\nend\n",
    }
    run = tree.write(LIBRARY | files).analyze()
    assert (run.status("types"), run.places("lint.failed")) == (["pass"], [("lib/b.rb", 2)])


def test_what_the_rakefile_loads_first(tree):
    files = {
        "Rakefile": 'Rake::TestTask.new do |t|\n  t.libs << "test/lib"\n  t.ruby_opts << "-rhelper"\nend\n',
        "test/lib/helper.rb": "require 'test/unit'\nHELPED = true\n",
        "test/test_a.rb": "class A < Test::Unit::TestCase\n  def test_a; assert HELPED end\nend\n",
    }
    assert tree.write(LIBRARY | files).analyze("--skip", "compile,coverage").status("tests") == ["pass"]
