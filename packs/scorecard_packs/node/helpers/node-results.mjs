// A reporter for `node --test` that writes one line of JSON per test.
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const titles = [];
const stderr = new Map();
const unfinished = new Set();
const silent = new Set();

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

const isFile = (test) => resolve(test.name) === resolve(fileOf(test));
const placeOf = (test) => `${fileOf(test)}:${test.line}:${test.column}:${test.name}`;

function track(type, test) {
  if (type === "test:enqueue" && !isFile(test)) unfinished.add(placeOf(test));
  if (type !== "test:pass" && type !== "test:fail") return;
  unfinished.delete(placeOf(test));
  if (isFile(test)) silent.add(resolve(fileOf(test)));
}

// node-exit.cjs writes the message. Exiting is fine once every test has been reported.
function* cutShort() {
  for (const [name, text] of stderr) {
    const file = resolve(name);
    const [output] = text.match(/^Error: process\.exit\(0\) ended the file[^]*/m) || [];
    const waiting = [...unfinished].some((place) => place.startsWith(`${file}:`));
    if (output && (waiting || silent.has(file))) yield result({ name: file, file, nesting: 0 }, "failed", output);
  }
}

const HANDLERS = {
  "test:start": (test) => void (titles[test.nesting] = test.name),
  "test:stderr": (event) => void stderr.set(fileOf(event), (stderr.get(fileOf(event)) || "") + event.message),
  "test:pass": (test) => test.details.type !== "suite" && result(test, "passed"),
  "test:fail": (test) =>
    test.details.error.failureType !== "subtestsFailed" && result(test, "failed", explanation(test, test.details.error)),
};

export default async function* (events) {
  for await (const { type, data } of events) {
    track(type, data);
    yield HANDLERS[type]?.(data) || "";
  }
  yield* cutShort();
}
