// The table of functions. One page of it is in the document at a time, so its length costs nothing.

const PAGE = 20;
const headers = [...byId("table").querySelectorAll("th")];
let tableRows = [];

function reachTag(reach) {
  const title = `Coverage was not measured. By the call graph, ${REACH_WORDS[reach]}.`;
  return html("span", { class: `tag ${reach === "unreached" ? "warning" : "note"}`, title }, reach);
}

function coverageCell(fn) {
  if (fn.reach) return reachTag(fn.reach);
  if (fn.coverage === null) return html("span", { class: "quiet" }, coverageText(fn));
  const bar = svg("rect", { width: `${100 * fn.coverage}%`, height: "100%" });
  return [svg("svg", { class: "meter", "aria-hidden": true }, bar), html("span", { class: "share" }, coverageText(fn))];
}

function tableRow(fn, at) {
  const name = html("button", { type: "button", class: "link", title: visible(fn.symbol) }, fn.symbol);
  const row = html(
    "tr",
    {},
    html("td", { class: "symbol" }, html("div", {}, name, tagsOf(fn))),
    html("td", { class: "place quiet mono", title: visible(fn.place) }, html("bdi", {}, fn.place)),
    html("td", { class: "cc" }, String(fn.cc)),
    html("td", { class: "coverage" }, coverageCell(fn)),
    html("td", { class: "untested quiet" }, fn.uncovered.length && counted(fn.uncovered.length, "line")),
    html("td", { class: "score" }, scoreText(fn), html("span", { class: `swatch ${fn.band}`, title: fn.band })),
  );
  row.addEventListener("click", () => openFunction(tableRows, at));
  return row;
}

function showPage(wanted) {
  const last = Math.max(0, Math.ceil(tableRows.length / PAGE) - 1);
  change({ page: Math.max(0, Math.min(wanted, last)) });
  const first = state.page * PAGE;
  const rows = tableRows.slice(first, first + PAGE).map((fn, offset) => tableRow(fn, first + offset));
  const range = `${number(first + 1)}–${number(first + rows.length)} of ${number(tableRows.length)}`;
  byId("rows").replaceChildren(...rows);
  byId("count").textContent = rows.length ? range : "No function matches";
  byId("page-previous").ariaDisabled = state.page === 0;
  byId("page-next").ariaDisabled = state.page === last;
}

function drawTable(functions) {
  const order = state.descending ? "descending" : "ascending";
  for (const header of headers) header.ariaSort = header.dataset.key === state.key ? order : null;
  tableRows = sorted(functions);
  showPage(state.page);
}

/** A column starts with its worst, or with A. */
function sortBy(key) {
  const descending = key === state.key ? !state.descending : ["cc", "untested", "score"].includes(key);
  change({ key, descending, page: 0 });
  drawTable(matching());
}

for (const header of headers) header.addEventListener("click", () => sortBy(header.dataset.key));
byId("page-previous").addEventListener("click", () => showPage(state.page - 1));
byId("page-next").addEventListener("click", () => showPage(state.page + 1));
