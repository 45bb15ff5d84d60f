"""PHP: `php -l`, PHPUnit or Pest under PCOV or Xdebug, and PHPStan or PHPCS."""

from scorecard.pack import Pack, deferred
from scorecard_packs.php import composer, lint, suite, syntax

PACK = Pack(
    "php",
    languages=("php",),
    markers=("composer.json",),
    compile=syntax.plan,
    tests=suite.plan,
    lint=lint.plan,
    dependencies_on_host=composer.is_installed,
    imports=deferred("scorecard_packs.php.imports:PhpImports"),
    mutator=deferred("scorecard_packs.php.mutator:find"),
)
