"""`sc analyze` against the same Go or Rust suite under coverage alone, with warm caches. The target is 1.1x + 0.5 s.

Usage: analyze_go_rust.py FOLDER

For Rust without rustup's llvm-tools, set LLVM_COV and LLVM_PROFDATA.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import command, side_by_side


def suite_alone(folder, report):
    if (folder / "go.mod").exists():
        argv = ["go", "test", "-count=1", "-coverpkg=./...", f"-coverprofile={report}", "./..."]
        return command(*argv, cwd=folder, ok=(0, 1))
    # `cargo llvm-cov` skips doctests, which `sc` runs.
    line = f"cargo llvm-cov --workspace --ignore-run-fail --lcov --output-path {report}; cargo test --workspace --doc"
    return command("sh", "-c", line, cwd=folder, ok=(0, 101))


def main(folder):
    sc = command(Path(sys.executable).with_name("sc"), "analyze", cwd=folder, ok=(0, 1))
    with tempfile.TemporaryDirectory() as scratch:
        # `cargo llvm-cov` cleans the build that `sc` would reuse, so each contender gets a folder of its own.
        copy = shutil.copytree(folder, f"{scratch}/copy", symlinks=True, ignore=shutil.ignore_patterns("target"))
        timings = side_by_side(
            {"suite alone": suite_alone(Path(copy), f"{scratch}/report"), "sc analyze": sc}, rounds=3
        )
    print(f"{'target':<32} {1.1 * timings['suite alone'].wall + 0.5:7.3f} s wall")


if __name__ == "__main__":
    main(*sys.argv[1:])
