"""C#: `dotnet build`, `dotnet test` with coverlet, and `dotnet format`."""

from scorecard.pack import Members, Pack, deferred

PACK = Pack(
    "csharp",
    languages=("csharp",),
    markers=("*.csproj", "*.sln", "*.slnx"),
    members=lambda root: Members(builds=lambda folder: bool(root.matching("*.sln", "*.slnx"))),
    compile=deferred("scorecard_packs.csharp.checks:plan_compile"),
    tests=deferred("scorecard_packs.csharp.suite:plan_tests"),
    lint=deferred("scorecard_packs.csharp.checks:plan_lint"),
    mutator=deferred("scorecard_packs.csharp.mutator:find"),
)
