// The functions, riskiest first, as functions.py packs them.

const DATA = JSON.parse(byId("data").textContent);
const isSurvivor = (note) => note.rule === "mutation.survivor";
const FUNCTIONS = DATA.rows.map(unpacked);
const BASIS_WORDS = { missing: "not measured", excluded: "excluded", not_built: "not built" };
const REACH_WORDS = {
  called: "a test seems to call it",
  reached: "a test seems to reach it through other code",
  unreached: "no test seems to reach it",
};

function unpacked([symbol, fileIndex, start, end, cc, coverage, basis, crap, score, band, uncovered, reach], index) {
  const file = DATA.files[fileIndex];
  const notes = DATA.notes[index] ?? [];
  const survivors = notes.filter(isSurvivor).length;
  const place = file ? `${file}:${start}` : "";
  const words = `${symbol} ${place}`.toLowerCase();
  const before = DATA.before[index];
  return {
    index, symbol, file, start, end, place, words, notes,
    cc, coverage, basis, crap, score, band, uncovered, reach, survivors, before,
  };
}

/** The coverage that went into the formula, also where none was measured. */
function scoredAt(fn) {
  return fn.coverage ?? (fn.crap > fn.cc ? 0 : 1);
}

const coverageText = (fn) => (fn.coverage === null ? BASIS_WORDS[fn.basis] : `${wholePercent(fn.coverage)}%`);
const shortName = (fn) => fn.symbol.split(/\.|::/).at(-1);
const scoreText = (fn) => fn.score.toFixed(1);
const figuresText = (fn) => `CRAP ${scoreText(fn)} · complexity ${fn.cc} · coverage ${coverageText(fn)}`;

/** What a reader should know beside its name. `before` is undefined if the score has not moved, and null if it is new. */
function tagsOf(fn) {
  const tag = (tone, text, title) => html("span", { class: `tag ${tone}`, title }, text);
  const [tone, arrow] = fn.score > fn.before ? ["fail", "▲"] : ["pass", "▼"];
  return [
    fn.survivors && tag("mutant", counted(fn.survivors, "survivor"), "No test failed when this code was changed"),
    fn.notes.some((note) => note.known && !note.line) && tag("note", "known", "The baseline accepts it"),
    fn.before === null && tag("note", "new", "Not in the last run"),
    fn.before && tag(tone, `${arrow} from ${fn.before.toFixed(1)}`, "CRAP in the last run"),
  ].filter(Boolean);
}
