// A reporter for `node --test` that writes one line of JSON per test.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

const titles = [];
const stderr = new Map();

const fileOf = ({ file = "" }) => (file.startsWith("file:") ? fileURLToPath(file) : file);

function result(test, outcome, output) {
  const name = [...titles.slice(0, test.nesting), test.name === fileOf(test) ? basename(test.name) : test.name];
  const record = { name: name.join(" > "), outcome, file: fileOf(test), line: test.line, output };
  return `${JSON.stringify(test.skip || test.todo ? { ...record, outcome: "skipped" } : record)}\n`;
}

// A file that crashes says why only on its stderr.
function explanation(test, error) {
  if ("exitCode" in error) return stderr.get(fileOf(test)) || error.message;
  const cause = error.cause || error;
  return String(cause.stack || cause);
}

const HANDLERS = {
  "test:start": (test) => void (titles[test.nesting] = test.name),
  "test:stderr": (event) => void stderr.set(fileOf(event), (stderr.get(fileOf(event)) || "") + event.message),
  "test:pass": (test) => test.details.type !== "suite" && result(test, "passed"),
  "test:fail": (test) =>
    test.details.error.failureType !== "subtestsFailed" && result(test, "failed", explanation(test, test.details.error)),
};

export default async function* (events) {
  for await (const { type, data } of events) yield HANDLERS[type]?.(data) || "";
}
