// Complexity against coverage. Functions that would be drawn on the same spot share one point.

const MARGIN = { left: 46, right: 16, top: 12, bottom: 40, inset: 12 };
const SPOT = 5;
const LETTER = 6.4;
const PERCENTS = Array.from({ length: 101 }, (_, percent) => percent / 100);
const TOP_CC = 1.25 * FUNCTIONS.reduce((most, fn) => Math.max(most, fn.cc), Math.min(Math.max(DATA.threshold, 10), 60));

/** The complexity whose CRAP is exactly the threshold at this coverage. */
function limitAt(coverage) {
  return (2 * DATA.threshold) / (1 + Math.sqrt(1 + 4 * (1 - coverage) ** 3 * DATA.threshold));
}

/** Complexity is on a log scale, since most functions are small and a few are huge. */
function plotFrame(chart) {
  const { left, top, inset } = MARGIN;
  const [right, bottom] = [chart.clientWidth - MARGIN.right, chart.clientHeight - MARGIN.bottom];
  const x = (share) => left + inset + share * (right - left - 2 * inset);
  const height = (cc) => Math.min(1, Math.log(Math.max(cc, 1)) / Math.log(TOP_CC));
  const y = (cc) => bottom - inset - height(cc) * (bottom - inset - top);
  return { left, right, top, bottom, x, y };
}

function plotAxes({ left, right, top, bottom, x, y }) {
  const label = (text, attributes) => svg("text", { "text-anchor": "middle", ...attributes }, text);
  const steps = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]).filter((cc) => cc < TOP_CC);
  const across = steps.flatMap((cc) => [
    svg("line", { x1: left, x2: right, y1: y(cc), y2: y(cc) }),
    label(String(cc), { x: left - 8, y: y(cc) + 4, "text-anchor": "end" }),
  ]);
  const down = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    svg("line", { x1: x(share), x2: x(share), y1: top, y2: bottom }),
    label(`${100 * share}%`, { x: x(share), y: bottom + 16 }),
  ]);
  const titles = [
    label("coverage", { x: x(0.5), y: bottom + 34 }),
    label("complexity", { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }),
  ];
  return svg("g", { class: "axes", "aria-hidden": true }, across, down, titles);
}

function thresholdCurve({ left, right, top, x, y }) {
  const points = PERCENTS.map((share) => `${x(share)},${y(limitAt(share))}`);
  const curve = `M${left},${y(limitAt(0))} L${points.join(" ")} H${right}`;
  return svg(
    "g",
    { "aria-hidden": true },
    svg("path", { class: "danger", d: `${curve} V${top} H${left} Z` }),
    svg("path", { class: "curve", d: curve }),
    svg("text", { class: "curve-label", x: x(0.3), y: top + 18 }, `CRAP over ${DATA.threshold}`),
  );
}

function plotPoints(functions, { x, y }) {
  const spotOf = (fn) => Math.round(x(scoredAt(fn)) / SPOT) * 1e4 + Math.round(y(fn.cc) / SPOT);
  const points = [...grouped(functions, spotOf).values()].map((together) => {
    const [fn] = together;
    const r = Math.min(11, (fn.band === "low" ? 3.5 : 5) + 0.8 * Math.log2(together.length));
    const point = svg("circle", { cx: x(scoredAt(fn)), cy: y(fn.cc), r });
    return asMark(point, together, 0, together.length - 1);
  });
  return svg("g", {}, points.reverse()); // the riskiest on top
}

const overlap = (a, b) => a.from < b.to && b.from < a.to && Math.abs(a.y - b.y) < 12;

/** Names the riskiest few, each on a side where it covers no point, name or part of the curve. */
function plotNames(functions, { x, y, left, right, top }) {
  const dot = (share, cc) => ({ from: x(share) - 5, to: x(share) + 5, y: y(cc) });
  const over = functions.slice(0, 400).filter(FILTERS.over);
  const taken = [
    { from: x(0.3), to: x(0.3) + 100, y: top + 14 },
    ...PERCENTS.map((share) => dot(share, limitAt(share))),
    ...over.map((fn) => dot(scoredAt(fn), fn.cc)),
  ];
  const isFree = (box) => box.from > left && box.to < right && !taken.some((other) => overlap(box, other));
  const names = over.slice(0, 8).map((fn) => {
    const [name, point] = [shortName(fn), dot(scoredAt(fn), fn.cc)];
    const width = LETTER * name.length;
    const sides = [point.to + 5, point.from - 5 - width].map((from) => ({ from, to: from + width, y: point.y }));
    const box = sides.find(isFree);
    if (!box) return null;
    taken.push(box);
    const anchor = box === sides[0] ? { x: box.from } : { x: box.to, "text-anchor": "end" };
    return svg("text", { ...anchor, y: box.y + 4 }, name);
  });
  return svg("g", { class: "names", "aria-hidden": true }, names);
}

function drawPlot(functions) {
  const chart = byId("plot");
  const frame = plotFrame(chart);
  const layers = [plotAxes(frame), thresholdCurve(frame), plotPoints(functions, frame), plotNames(functions, frame)];
  showChart(chart, svg("svg", {}, layers));
}
