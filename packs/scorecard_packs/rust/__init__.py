"""Rust: `cargo check`, the tests under cargo-llvm-cov's instrumentation, and Clippy, for the whole workspace."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "rust",
    languages=("rust",),
    markers=("Cargo.toml",),
    leaves=("Cargo.lock",),
    members=deferred("scorecard_packs.rust.members:members"),
    compile=deferred("scorecard_packs.rust.stages:plan_compile"),
    tests=deferred("scorecard_packs.rust.stages:plan_tests"),
    lint=deferred("scorecard_packs.rust.stages:plan_lint"),
    isolation=deferred("scorecard_packs.rust.stages:isolation"),
    dependencies_on_host=deferred("scorecard_packs.rust.stages:uses_downloaded_crates"),
    installs=deferred("scorecard_packs.rust.stages:installs"),
    imports=deferred("scorecard_packs.rust.imports:RustImports"),
    locate=deferred("scorecard_packs.rust.locate:RustLocator"),
    mutator=deferred("scorecard_packs.rust.mutator:find"),
)
