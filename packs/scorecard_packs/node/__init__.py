"""JavaScript and TypeScript projects that have a package.json."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "node",
    languages=("javascript", "typescript", "tsx", "vue"),
    markers=("package.json",),
    leaves=(".tap",),
    members=deferred("scorecard_packs.node.members:members"),
    compile=deferred("scorecard_packs.node.compile:plan_compile"),
    tests=deferred("scorecard_packs.node.suite:plan_tests"),
    lint=deferred("scorecard_packs.node.lint:plan_lint"),
    dependencies_on_host=lambda project: project.has("node_modules", ".pnp.cjs"),
    installs=deferred("scorecard_packs.node.lint:linter_installs"),
    imports=deferred("scorecard_packs.node.imports:NodeImports"),
    locate=deferred("scorecard_packs.node.locate:NodeLocator"),
    mutator=deferred("scorecard_packs.node.mutator:find"),
)
