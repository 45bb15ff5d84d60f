"""Dart and Flutter: `dart analyze`, and `dart test` or `flutter test` with coverage."""

from scorecard.pack import Pack, deferred
from scorecard_packs.dart import analyzer, pub, suite

PACK = Pack(
    "dart",
    languages=("dart",),
    markers=("pubspec.yaml",),
    leaves=("pubspec.lock",),
    compile=analyzer.plan_compile,
    tests=suite.plan,
    lint=analyzer.plan_lint,
    dependencies_on_host=lambda project: pub.unresolved(project) is None,
    imports=deferred("scorecard_packs.dart.imports:DartImports"),
    locate=deferred("scorecard_packs.dart.locate:DartLocator"),
)
