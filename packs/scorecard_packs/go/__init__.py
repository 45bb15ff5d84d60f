"""Go: `go build`, `go test` under coverage across packages, `go vet` and golangci-lint."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "go",
    languages=("go",),
    markers=("go.mod", "go.work"),
    members=deferred("scorecard_packs.go.stages:members"),
    compile=deferred("scorecard_packs.go.stages:plan_compile"),
    tests=deferred("scorecard_packs.go.stages:plan_tests"),
    lint=deferred("scorecard_packs.go.stages:plan_lint"),
    installs=deferred("scorecard_packs.go.lint:installs"),
    imports=deferred("scorecard_packs.go.imports:GoImports"),
    locate=deferred("scorecard_packs.go.imports:locator"),
    mutator=deferred("scorecard_packs.go.mutator:find"),
)
