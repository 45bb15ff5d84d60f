// What points and tiles share: a tip, a click that opens them, and one tab stop a chart with arrow keys inside it.

const tip = byId("tip");
const markOf = new WeakMap();
const MOVES = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

/** Makes `node` stand for `functions[at]`, with `others` more behind it. */
function asMark(node, functions, at, others) {
  const fn = functions[at];
  const more = others && `and ${number(others)} more here`;
  const lines = [fn.symbol, fn.place, figuresText(fn), REACH_WORDS[fn.reach], more].filter(Boolean);
  markOf.set(node, { lines, index: fn.index, open: () => openFunction(functions, at) });
  node.classList.add("mark", fn.band);
  node.classList.toggle("unmeasured", fn.coverage === null);
  node.classList.toggle("mutated", fn.survivors > 0);
  return filled(node, { role: "button", tabindex: -1, "aria-label": visible(lines.join(", ")) }, []);
}

const marksIn = (chart) => [...chart.querySelectorAll(".mark")].sort((a, b) => markOf.get(a).index - markOf.get(b).index);

function showChart(chart, drawing) {
  tip.hidden = true;
  chart.replaceChildren(drawing);
  marksIn(chart)[0]?.setAttribute("tabindex", 0);
}

function showTip({ target }) {
  tip.hidden = !markOf.has(target);
  if (tip.hidden) return;
  tip.replaceChildren(...markOf.get(target).lines.map((line) => html("div", {}, line)));
  const box = target.getBoundingClientRect();
  const left = Math.min(box.x + (box.width - tip.offsetWidth) / 2, document.body.clientWidth - tip.offsetWidth - 8);
  const top = box.top > tip.offsetHeight + 16 ? box.top - tip.offsetHeight - 8 : box.bottom + 8;
  tip.style.translate = `${Math.max(8, left) + scrollX}px ${top + scrollY}px`;
}

function moveFocus(chart, from, by) {
  const marks = marksIn(chart);
  const next = marks[Math.max(0, Math.min(marks.length - 1, marks.indexOf(from) + by))];
  from.setAttribute("tabindex", -1);
  next.setAttribute("tabindex", 0);
  next.focus();
}

function onChartKey(event) {
  if (event.key === "Escape") tip.hidden = true;
  if (isShortcut(event)) return;
  if (event.key in MOVES) moveFocus(event.currentTarget, event.target, MOVES[event.key]);
  else if (["Enter", " "].includes(event.key)) markOf.get(event.target).open();
  else return;
  event.preventDefault();
}

for (const chart of document.querySelectorAll(".canvas")) {
  chart.addEventListener("click", (event) => markOf.get(event.target)?.open());
  chart.addEventListener("keydown", onChartKey);
  for (const type of ["pointerover", "focusin"]) chart.addEventListener(type, showTip);
  for (const type of ["pointerleave", "focusout"]) chart.addEventListener(type, () => (tip.hidden = true));
}
