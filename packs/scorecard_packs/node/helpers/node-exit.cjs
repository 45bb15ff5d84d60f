// Loaded into each file of `node --test`, which takes exit code 0 for a pass even if tests were still to run.
// node-results.mjs looks for this message.
const { writeSync } = require("fs");

let finished = process.execArgv.includes("--test-force-exit");
process.once("beforeExit", () => (finished = true));
process.once("exit", (code) => {
  const hasTests = process.moduleLoadList.includes("NativeModule test");
  if (finished || code !== 0 || !hasTests || !process.env.NODE_TEST_CONTEXT) return;
  writeSync(2, `\n${new Error("process.exit(0) ended the file before its tests had finished").stack}\n`);
});
