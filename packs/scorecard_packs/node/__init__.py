"""JavaScript and TypeScript projects that have a package.json."""

from scorecard.pack import Pack, deferred
from scorecard_packs.node.compile import plan_compile
from scorecard_packs.node.lint import linter_installs, plan_lint
from scorecard_packs.node.members import members
from scorecard_packs.node.suite import plan_tests

PACK = Pack(
    "node",
    languages=("javascript", "typescript", "tsx", "vue"),
    markers=("package.json",),
    leaves=(".tap",),
    members=members,
    compile=plan_compile,
    tests=plan_tests,
    lint=plan_lint,
    dependencies_on_host=lambda project: project.has("node_modules", ".pnp.cjs"),
    installs=linter_installs,
    imports=deferred("scorecard_packs.node.imports:NodeImports"),
    locate=deferred("scorecard_packs.node.locate:NodeLocator"),
    mutator=deferred("scorecard_packs.node.mutator:find"),
)
