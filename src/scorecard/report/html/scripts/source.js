// A function's source, with its uncovered lines and its findings in place.

const hasSource = (fn) => DATA.sources.shown.includes(fn.index);

function sourceView(fn) {
  if (!hasSource(fn)) return withoutSource(fn);
  const text = DATA.sources.lines[fn.file];
  const numbers = Array.from({ length: fn.end - fn.start + 1 }, (_, offset) => fn.start + offset);
  const code = highlighted(dedented(numbers.map((line) => text[line] ?? "")), fn.file);
  const uncovered = new Set(fn.uncovered);
  const notes = grouped(fn.notes, (note) => note.line);
  const lines = numbers.flatMap((line, at) => sourceLine(line, code[at], uncovered.has(line), notes.get(line) ?? []));
  return html("div", { class: "source" }, lines);
}

function dedented(lines) {
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return lines.map((line) => line.slice(least));
}

function sourceLine(line, code, uncovered, notes) {
  const mutated = notes.some(isSurvivor);
  const mark = uncovered ? { role: "img", "aria-label": "not covered", title: "No test runs this line" } : {};
  const parts = [html("span", { class: "gutter" }, String(line)), html("span", { class: "sign", ...mark })];
  const node = html("div", { class: "line", "data-line": line }, parts, html("code", {}, code));
  node.classList.toggle("uncovered", uncovered);
  node.classList.toggle("survived", mutated);
  node.classList.toggle("marked", uncovered || notes.length > 0);
  return [node, ...notes.map(noteView)];
}

function withoutSource(fn) {
  const withheld = Object.entries(DATA.sources.withheld).find(([, rows]) => rows.includes(fn.index));
  const reason = withheld ? withheld[0] : DATA.sources.otherwise;
  const lines = fn.uncovered.length ? ` Uncovered lines: ${fn.uncovered.join(", ")}.` : "";
  const notes = fn.notes.filter((note) => note.line).map(noteView);
  return html("div", { class: "no-source" }, notes, html("p", { class: "quiet" }, `No source: ${reason}.${lines}`));
}

function noteView(note) {
  if (note.change) return mutantView(note);
  const label = [note.rule, note.line && `line ${note.line}`, note.known && "known"].filter(Boolean).join(" · ");
  const tone = note.severity === "error" ? "fail" : note.severity;
  return callout(isSurvivor(note) ? "mutant" : tone, note.message, label, note.action);
}

function callout(tone, message, label, action) {
  const head = html("p", {}, html("strong", {}, prose(message)), " ", html("span", { class: "quiet" }, label));
  return html("div", { class: `callout ${tone}` }, head, html("p", { class: "fix" }, prose(action)));
}

function prose(text) {
  const pieces = text.split("`");
  return pieces.length % 2 ? pieces.map((piece, at) => (at % 2 ? html("code", {}, piece) : piece)) : text;
}

function mutantView({ change: { head, old, new: mutated, tail }, message }) {
  const side = (tag, part) => html(tag, {}, head, html("mark", {}, part), tail);
  return html("pre", { class: "change callout mutant", title: visible(message) }, side("del", old), side("ins", mutated));
}

/** Said once, above the source, so that the mutants themselves take little room in it. */
function survivorsView(fn) {
  const survivor = fn.notes.find((note) => note.change);
  const message = `No test failed on ${counted(fn.survivors, "change")} marked below`;
  return survivor ? [callout("mutant", message, survivor.rule, survivor.action)] : [];
}
