"""C#: `dotnet build`, `dotnet test` with coverlet, and `dotnet format`."""

from scorecard.pack import Members, Pack, deferred
from scorecard_packs.csharp.checks import plan_compile, plan_lint
from scorecard_packs.csharp.suite import plan_tests

PACK = Pack(
    "csharp",
    languages=("csharp",),
    markers=("*.csproj", "*.sln", "*.slnx"),
    members=lambda root: Members(builds=lambda folder: bool(root.matching("*.sln", "*.slnx"))),
    compile=plan_compile,
    tests=plan_tests,
    lint=plan_lint,
    mutator=deferred("scorecard_packs.csharp.mutator:find"),
)
