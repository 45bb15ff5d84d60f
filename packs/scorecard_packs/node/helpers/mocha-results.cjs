// A Mocha reporter that writes one line of JSON per test.
const { writeFileSync } = require("fs");

const destination = process.env.SC_RESULTS;

function result(test, outcome, output) {
  const file = test.file || (test.parent || {}).file;
  return `${JSON.stringify({ name: test.fullTitle(), outcome, file, output })}\n`;
}

module.exports = function (runner) {
  const lines = [];
  runner.on("pass", (test) => lines.push(result(test, "passed")));
  runner.on("pending", (test) => lines.push(result(test, "skipped")));
  runner.on("fail", (test, error) => {
    const output = String(error.stack || error.message);
    console.error(output);
    lines.push(result(test, "failed", output));
  });
  // A test that calls process.exit() leaves no report, and so cannot pass for a finished run.
  runner.on("end", () => writeFileSync(destination, lines.join("")));
};
