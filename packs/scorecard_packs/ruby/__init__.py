"""Ruby: a syntax check, RSpec, Minitest or test-unit under Ruby's own Coverage, and RuboCop."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "ruby",
    languages=("ruby",),
    markers=("Gemfile", "gems.rb"),
    weak_markers=("*.gemspec",),
    leaves=("Gemfile.lock", "gems.locked"),
    compile=deferred("scorecard_packs.ruby.checks:plan_compile"),
    tests=deferred("scorecard_packs.ruby.suite:plan"),
    lint=deferred("scorecard_packs.ruby.checks:plan_lint"),
    imports=deferred("scorecard_packs.ruby.imports:RubyImports"),
)
