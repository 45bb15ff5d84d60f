// What the reader has searched for, filtered and sorted by.

const state = { query: "", filter: "all", key: "score", descending: true, page: 0, ...history.state?.explorer };

const [RISKIER, SAFER] = [new Set(DATA.riskier), new Set(DATA.safer)];
const FILTERS = {
  all: () => true,
  over: (fn) => fn.score > DATA.threshold,
  uncovered: (fn) => fn.uncovered.length > 0,
  unmeasured: (fn) => fn.basis === "missing",
  unreached: (fn) => fn.reach === "unreached",
  riskier: (fn) => RISKIER.has(fn.index),
  safer: (fn) => SAFER.has(fn.index),
  mutated: (fn) => fn.survivors > 0,
};

const SORT_KEYS = {
  symbol: (fn) => fn.symbol.toLowerCase(),
  place: (fn) => `${fn.file.toLowerCase()}\0${String(fn.start).padStart(8, "0")}`,
  cc: (fn) => fn.cc,
  coverage: scoredAt,
  untested: (fn) => fn.uncovered.length,
  score: (fn) => fn.score,
};

function change(values) {
  Object.assign(state, values);
  remember({ explorer: state });
}

/** Those with every word of the search, riskiest first. */
function matching() {
  const terms = state.query.toLowerCase().split(/\s+/);
  return FUNCTIONS.filter(FILTERS[state.filter]).filter((fn) => terms.every((term) => fn.words.includes(term)));
}

function sorted(functions) {
  const direction = state.descending ? -1 : 1;
  const keyed = functions.map((fn) => ({ fn, key: SORT_KEYS[state.key](fn) }));
  return keyed.sort((a, b) => direction * ((a.key > b.key) - (a.key < b.key))).map(({ fn }) => fn);
}
