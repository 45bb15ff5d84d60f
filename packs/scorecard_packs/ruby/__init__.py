"""Ruby: a syntax check, RSpec, Minitest or test-unit under Ruby's own Coverage, and RuboCop."""

from scorecard.pack import Pack, deferred
from scorecard_packs.ruby import checks, suite

PACK = Pack(
    "ruby",
    languages=("ruby",),
    markers=("Gemfile", "gems.rb"),
    weak_markers=("*.gemspec",),
    leaves=("Gemfile.lock", "gems.locked"),
    compile=checks.plan_compile,
    tests=suite.plan,
    lint=checks.plan_lint,
    imports=deferred("scorecard_packs.ruby.imports:RubyImports"),
)
