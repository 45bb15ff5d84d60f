// The functions, riskiest first, as functions.py packs them.

const DATA = JSON.parse(byId("data").textContent);
const FUNCTIONS = DATA.rows.map(unpacked);
const BASIS_WORDS = { missing: "not measured", excluded: "excluded", not_built: "not built" };

function unpacked([symbol, fileIndex, start, end, cc, coverage, basis, crap, score, band, uncovered], index) {
  const file = DATA.files[fileIndex];
  const notes = DATA.notes[index] ?? [];
  const survivors = notes.filter((note) => note.rule === "mutation.survivor").length;
  const place = file ? `${file}:${start}` : "";
  const words = `${symbol} ${place}`.toLowerCase();
  const figures = { cc, coverage, basis, crap, score, band, uncovered, survivors };
  return { index, symbol, file, start, end, place, words, notes, ...figures };
}

/** The coverage that went into the formula, also where none was measured. */
function scoredAt(fn) {
  return fn.coverage ?? (fn.crap > fn.cc ? 0 : 1);
}

const coverageText = (fn) => (fn.coverage === null ? BASIS_WORDS[fn.basis] : `${wholePercent(fn.coverage)}%`);
const shortName = (fn) => fn.symbol.split(/\.|::/).at(-1);
const scoreText = (fn) => fn.score.toFixed(1);
const figuresText = (fn) => `CRAP ${scoreText(fn)} · complexity ${fn.cc} · coverage ${coverageText(fn)}`;
