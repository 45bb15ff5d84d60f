// Elements are made only here, and strings only ever become text nodes.

const byId = (id) => document.getElementById(id);

/** Control characters and direction overrides would let a name pass for another. */
const visible = (text) => text.replace(/[^\P{Cc}\t\n]|\p{Bidi_Control}/gu, "\ufffd");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat().filter(Boolean)) node.append(typeof child === "string" ? visible(child) : child);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const NUMBER = new Intl.NumberFormat("en");
const number = (value) => NUMBER.format(value);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Never 0% or 100% by rounding alone. */
function wholePercent(share) {
  return Number.isInteger(share) ? share * 100 : Math.min(99, Math.max(1, Math.round(share * 100)));
}

/** A Map from each key to its items, in the order first seen. */
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
