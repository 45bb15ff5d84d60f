// The panel that shows one function, and steps through the list that it was opened from.

const panel = byId("detail");
const opened = { list: [], at: 0, mark: -1 };

function openFunction(list, at = 0) {
  if (!list[at]) return;
  const fn = list[at];
  Object.assign(opened, { list, at, mark: -1 });
  byId("detail-name").replaceChildren(visible(fn.symbol), ...tagsOf(fn));
  byId("detail-place").textContent = visible(fn.place);
  const whole = fn.notes.filter((note) => !note.line).map(noteView);
  byId("detail-body").replaceChildren(functionFigures(fn), ...whole, ...survivorsView(fn), sourceView(fn));
  showPosition();
  byId("detail-mark").hidden = !marks().length;
  if (!panel.open) panel.showModal();
  byId("detail-body").scrollTo(0, 0);
  remember({ open: { file: fn.file, symbol: fn.symbol, start: fn.start } }, `#at=${encodeURIComponent(fn.place)}`);
}

/** The first line of each marked stretch. */
const marks = () => panel.querySelectorAll(".line.marked:not(.marked + *)");

function showLine(node) {
  panel.querySelector(".current")?.classList.remove("current");
  node?.classList.add("current");
  node?.scrollIntoView({ block: "center" });
}

function nextMark() {
  opened.mark += 1;
  showLine(marks()[opened.mark % marks().length]);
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
  const raised = fn.score > fn.crap ? `${fn.crap.toFixed(1)} once no mutant survives` : fn.band;
  const lines = fn.uncovered.length ? `${counted(fn.uncovered.length, "line")} uncovered` : REACH_WORDS[fn.reach];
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
  if (isShortcut(event)) return;
  const by = { j: 1, ArrowRight: 1, k: -1, ArrowLeft: -1 }[event.key];
  if (by) step(by);
  if (event.key === "n") nextMark();
}

const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** After a reload. The function may have moved, so the nearest of its name is taken. */
function reopen({ file, symbol, start }) {
  const named = FUNCTIONS.filter((fn) => fn.file === file && fn.symbol === symbol);
  const [nearest] = named.sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
  if (nearest) openFunction(FUNCTIONS, nearest.index);
}

/** An address that ends in #at=FILE:LINE opens the innermost function there. */
function openLinked() {
  const [, file, line] = /^(.*):(\d+)$/s.exec(new URLSearchParams(location.hash.slice(1)).get("at")) ?? [];
  const around = FUNCTIONS.filter((fn) => fn.file === file && fn.start <= line && line <= fn.end);
  const [innermost] = around.sort((a, b) => b.start - a.start);
  if (innermost) openAt(innermost.index, line);
}

function openAt(index, line) {
  openFunction(FUNCTIONS, index);
  if (line > FUNCTIONS[index].start) showLine(panel.querySelector(`[data-line="${line}"]`));
}

byId("detail-mark").addEventListener("click", nextMark);
byId("detail-previous").addEventListener("click", () => step(-1));
byId("detail-next").addEventListener("click", () => step(1));
byId("detail-close").addEventListener("click", () => panel.close());
panel.addEventListener("keydown", stepByKey);
panel.addEventListener("close", () => panel.open || remember({ open: null }, location.href.split("#")[0]));
panel.addEventListener("pointerup", (event) => event.target === panel && getSelection().isCollapsed && panel.close());
