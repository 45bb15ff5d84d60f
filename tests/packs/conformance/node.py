from support import braces_function

TOOLS = ["node", "npm"]
_IMPORTS = "import test from 'node:test';\nimport assert from 'node:assert';\n"
CLEAN = {
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
    "src/first.js": braces_function("export function tested(x)", 3),
    "src/second.js": "export const LIMIT = 1;\n",
    "test/first.test.js": _IMPORTS + "import { tested } from '../src/first.js';\n"
    "test('all', () => assert.deepEqual([0, 1, 2].map(tested), [10, 11, -1]));\n",
}
BROKEN = {"src/second.js": "export const LIMIT = 1;\nlet = = 1;\n"}
BROKEN_LINE = 2
FAILING = {"test/bad.test.js": _IMPORTS + "test('sum', () => assert.equal(1 + 1, 3));\n"}
RISKY = {"src/second.js": braces_function("export function untested(x)", 7)}
