"""PHP: `php -l`, PHPUnit or Pest under PCOV or Xdebug, and PHPStan or PHPCS."""

from scorecard.pack import Pack, deferred

PACK = Pack(
    "php",
    languages=("php",),
    markers=("composer.json",),
    compile=deferred("scorecard_packs.php.syntax:plan"),
    tests=deferred("scorecard_packs.php.suite:plan"),
    lint=deferred("scorecard_packs.php.lint:plan"),
    dependencies_on_host=deferred("scorecard_packs.php.composer:is_installed"),
    imports=deferred("scorecard_packs.php.imports:PhpImports"),
    mutator=deferred("scorecard_packs.php.mutator:find"),
)
