"""Shell scripts: `bash -n`, bats under kcov, and ShellCheck."""

from scorecard.pack import Pack
from scorecard_packs.bash import bats, checks

PACK = Pack(
    "bash",
    languages=("bash",),
    fallback=1,
    scripts_ship=True,
    compile=checks.plan_compile,
    tests=bats.plan,
    lint=checks.plan_lint,
)
