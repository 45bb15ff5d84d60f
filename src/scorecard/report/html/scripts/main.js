// Joins the controls to the table and the charts.

const [search, filter] = [byId("search"), byId("filter")];
let pendingCharts;

function drawCharts() {
  const functions = matching();
  byId("narrowed").hidden = functions.length === FUNCTIONS.length;
  byId("narrowed").firstChild.textContent = `The table's search and filter leave ${counted(functions.length, "function")}.`;
  drawPlot(functions);
  drawTreemap(functions);
}

/** The charts cost more than the table, so they wait for a pause in typing or resizing. */
function drawChartsSoon() {
  clearTimeout(pendingCharts);
  pendingCharts = setTimeout(drawCharts, 120);
}

function narrow() {
  change({ query: search.value, filter: filter.value, page: 0 });
  drawTable(matching());
  drawChartsSoon();
}

/** Buttons elsewhere on the page name a function to open, or a search or a filter to show. */
function followLink({ target }) {
  const { row, at, query, filter: chosen } = target.dataset;
  if (row) return openAt(Number(row), at);
  if (query === undefined && !chosen) return;
  search.value = query ?? "";
  filter.value = chosen ?? "all";
  narrow();
  if (query === "") return; // Show all, beside the charts
  byId("functions").scrollIntoView();
  filter.focus({ preventScroll: true });
}

function focusSearch(event) {
  if (event.key !== "/" || event.target === search || panel.open || isShortcut(event)) return;
  event.preventDefault();
  search.select();
}

function followWidth(chart) {
  let width = chart.clientWidth;
  const observer = new ResizeObserver(() => {
    if (chart.clientWidth !== width) drawChartsSoon();
    width = chart.clientWidth;
  });
  observer.observe(chart);
}

search.addEventListener("input", narrow);
search.addEventListener("keydown", (event) => event.key === "Enter" && openFunction(tableRows));
filter.addEventListener("change", narrow);
document.addEventListener("keydown", focusSearch);
document.addEventListener("click", followLink);
addEventListener("hashchange", openLinked);

document.body.classList.add("interactive");
search.value = state.query;
filter.value = state.filter;
if (!filter.value) filter.value = state.filter = "all"; // the run before had survivors, and this one has none
drawTable(matching());
drawCharts();
followWidth(byId("plot"));
if (history.state?.open) reopen(history.state.open);
else openLinked();
