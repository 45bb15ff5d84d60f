"""Dart and Flutter: `dart analyze`, and `dart test` or `flutter test` with coverage."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "dart",
    languages=("dart",),
    markers=("pubspec.yaml",),
    leaves=("pubspec.lock",),
    compile=deferred("scorecard_packs.dart.analyzer:plan_compile"),
    tests=deferred("scorecard_packs.dart.suite:plan"),
    lint=deferred("scorecard_packs.dart.analyzer:plan_lint"),
    dependencies_on_host=deferred("scorecard_packs.dart.pub:is_resolved"),
    imports=deferred("scorecard_packs.dart.imports:DartImports"),
    locate=deferred("scorecard_packs.dart.locate:DartLocator"),
)
