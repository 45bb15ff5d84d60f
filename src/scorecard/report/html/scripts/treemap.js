// The riskiest functions by file. A tile's area is its CRAP.

const PIXELS_A_TILE = 1100;
const FILE_LABEL = 18;

const weightOf = (fn) => Math.max(fn.score, 1);

function placed(node, { x, y, width, height }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return node;
}

function tile(shown, fn, box) {
  const named = box.width > Math.min(54, 10 + LETTER * shortName(fn).length); // two letters of a name say nothing
  const scored = named ? box.height > 36 : fn.band !== "low" && box.width > 14 + LETTER * fn.score.toFixed(0).length;
  const label = [named && html("span", {}, shortName(fn)), scored && html("b", {}, fn.score.toFixed(0))];
  const node = html("div", { class: "tile" }, box.height > 22 && label);
  return asMark(placed(node, box), shown, shown.indexOf(fn), 0);
}

function fileTiles(shown, functions, { x, y, width, height }) {
  const { file } = functions[0];
  const head = file && width > 56 && height > 3 * FILE_LABEL ? FILE_LABEL : 0;
  const gap = Math.min(2, width / 4, height / 4);
  const inner = { x: x + gap, y: y + gap + head, width: width - 2 * gap, height: height - 2 * gap - head };
  const tiles = squarify(functions.map(weightOf), inner).map((box, at) => tile(shown, functions[at], box));
  const link = { "data-query": `${file}:`, title: visible(file) };
  const label = html("div", { class: "file", ...link, "aria-hidden": true }, file.split("/").at(-1));
  return [head && placed(label, { ...inner, y: y + gap, height: head }), ...tiles];
}

function treemapNote(shown, functions) {
  if (shown.length === functions.length) return `Area is CRAP: ${counted(shown.length, "function")}, by file.`;
  const share = wholePercent(sum(shown.map(weightOf)) / sum(functions.map(weightOf)));
  return `Area is CRAP: the ${shown.length} riskiest of ${number(functions.length)} functions, with ${share}% of it.`;
}

function drawTreemap(functions) {
  const chart = byId("treemap");
  const box = { x: 0, y: 0, width: chart.clientWidth, height: chart.clientHeight };
  const shown = functions.slice(0, 10 * Math.floor((box.width * box.height) / PIXELS_A_TILE / 10));
  const files = [...grouped(shown, (fn) => fn.file).values()].map((own) => ({ own, weight: sum(own.map(weightOf)) }));
  files.sort((a, b) => b.weight - a.weight);
  const boxes = squarify(files.map((file) => file.weight), box);
  showChart(chart, html("div", {}, files.flatMap((file, at) => fileTiles(shown, file.own, boxes[at]))));
  byId("treemap-note").textContent = treemapNote(shown, functions);
}
