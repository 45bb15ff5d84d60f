from support import braces_function

TOOLS = ("php", "phpunit")
_TEST = (
    "<?php\nrequire_once __DIR__ . '/../src/a.php';\nclass {}Test extends PHPUnit\\Framework\\TestCase {{\n"
    "public function testSum(): void {{ $this->assertSame({}, tested(0) + tested(1)); }}\n}}\n"
)
CLEAN = {
    "composer.json": "{}",
    "src/a.php": "<?php\n" + braces_function("function tested($x)", 2, "$x"),
    "src/b.php": "<?php\n",
    "tests/ATest.php": _TEST.format("A", 9),
}
BROKEN = {"src/b.php": "<?php\nif (;\n"}
BROKEN_LINE = 2
FAILING = {"tests/BTest.php": _TEST.format("B", 0)}
RISKY = {"src/b.php": "<?php\n" + braces_function("function untested($x)", 7, "$x")}
