// A Mocha reporter that writes one line of JSON per test.
const { writeFileSync } = require("fs");

const destination = process.env.SC_RESULTS;

function result(test, outcome, error) {
  const file = test.file || (test.parent || {}).file;
  const output = error ? String(error.stack || error.message) : "";
  if (error) console.error(output);
  return `${JSON.stringify({ name: test.fullTitle(), outcome, file, output })}\n`;
}

module.exports = function (runner) {
  const lines = [];
  runner.on("pass", (test) => lines.push(result(test, "passed")));
  runner.on("pending", (test) => lines.push(result(test, "skipped")));
  runner.on("fail", (test, error) => lines.push(result(test, "failed", error)));
  // A test that calls process.exit() leaves no report, and so cannot pass for a finished run.
  runner.on("end", () => writeFileSync(destination, lines.join("")));
};
