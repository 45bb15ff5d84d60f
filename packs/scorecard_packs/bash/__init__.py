"""Shell scripts: `bash -n`, bats under kcov, and ShellCheck."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "bash",
    languages=("bash",),
    fallback=1,
    scripts_ship=True,
    compile=deferred("scorecard_packs.bash.checks:plan_compile"),
    tests=deferred("scorecard_packs.bash.bats:plan"),
    lint=deferred("scorecard_packs.bash.checks:plan_lint"),
)
