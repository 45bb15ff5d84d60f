// The panel that shows one function, and steps through the list that it was opened from.

const panel = byId("detail");
const opened = { list: [], at: 0 };

function openFunction(list, at = 0) {
  if (!list[at]) return;
  const fn = list[at];
  Object.assign(opened, { list, at });
  byId("detail-name").textContent = visible(fn.symbol);
  byId("detail-place").textContent = visible(fn.place);
  const whole = fn.notes.filter((note) => !note.line).map(noteView);
  byId("detail-body").replaceChildren(functionFigures(fn), ...whole, sourceView(fn));
  showPosition();
  if (!panel.open) panel.showModal();
  byId("detail-body").scrollTo(0, 0);
  remember({ open: { file: fn.file, symbol: fn.symbol, start: fn.start } });
}

function showPosition() {
  byId("detail-position").textContent = `${number(opened.at + 1)} of ${number(opened.list.length)}`;
  byId("detail-previous").ariaDisabled = opened.at === 0;
  byId("detail-next").ariaDisabled = opened.at === opened.list.length - 1;
}

function functionFigures(fn) {
  const figure = (label, value, detail) => {
    const parts = [html("dt", {}, label), html("dd", { class: "value" }, value), html("dd", { class: "quiet" }, detail)];
    return html("div", { class: "figure" }, parts);
  };
  const raised = fn.score > fn.crap ? `${fn.crap.toFixed(1)} but for surviving mutants` : fn.band;
  const lines = fn.uncovered.length ? `${counted(fn.uncovered.length, "line")} uncovered` : "";
  return html(
    "dl",
    { class: "figures" },
    figure("CRAP", [html("span", { class: `swatch ${fn.band}` }), scoreText(fn)], raised),
    figure("Complexity", String(fn.cc), neededText(fn.cc)),
    figure("Coverage", coverageText(fn), lines),
  );
}

function neededText(cc) {
  const needed = DATA.needed[cc];
  if (needed === null) return `too high for CRAP ${DATA.threshold}`;
  return needed ? `needs ${needed}% coverage for CRAP ${DATA.threshold}` : `within CRAP ${DATA.threshold} even untested`;
}

const step = (by) => openFunction(opened.list, opened.at + by);

function stepByKey(event) {
  const by = { j: 1, ArrowRight: 1, k: -1, ArrowLeft: -1 }[event.key];
  if (by && !isShortcut(event)) step(by);
}

const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** After a reload. The function may have moved, so the nearest of its name is taken. */
function reopen({ file, symbol, start }) {
  const named = FUNCTIONS.filter((fn) => fn.file === file && fn.symbol === symbol);
  const [nearest] = named.sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
  if (nearest) openFunction(FUNCTIONS, nearest.index);
}

byId("detail-previous").addEventListener("click", () => step(-1));
byId("detail-next").addEventListener("click", () => step(1));
byId("detail-close").addEventListener("click", () => panel.close());
panel.addEventListener("keydown", stepByKey);
panel.addEventListener("close", () => remember({ open: null }));
panel.addEventListener("pointerup", (event) => event.target === panel && getSelection().isCollapsed && panel.close());
