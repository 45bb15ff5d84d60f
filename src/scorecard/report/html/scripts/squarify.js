// The squarified treemap layout: strips of tiles along the shorter side, each as near to square as it gets.

const sum = (values) => values.reduce((a, b) => a + b, 0);

/** One box for each weight, together filling `box`. The weights are positive, and largest first. */
function squarify(weights, box) {
  const scale = (box.width * box.height) / sum(weights);
  const areas = weights.map((weight) => weight * scale);
  const boxes = [];
  for (let rest = box; areas.length; ) {
    const strip = areas.splice(0, stripLength(areas, Math.min(rest.width, rest.height)));
    rest = rest.width >= rest.height ? layColumn(strip, rest, boxes) : layRow(strip, rest, boxes);
  }
  return boxes;
}

function stripLength(areas, side) {
  const worstRatio = (count) => {
    const thickness = sum(areas.slice(0, count)) / side;
    return Math.max(areas[0] / thickness ** 2, thickness ** 2 / areas[count - 1]);
  };
  let count = 1;
  while (count < areas.length && worstRatio(count + 1) <= worstRatio(count)) count++;
  return count;
}

/** Adds the strip's boxes, and returns the space that is left. */
function layColumn(strip, space, boxes) {
  const width = sum(strip) / space.height;
  let y = space.y;
  for (const area of strip) {
    boxes.push({ x: space.x, y, width, height: area / width });
    y += area / width;
  }
  return { ...space, x: space.x + width, width: space.width - width };
}

function layRow(strip, space, boxes) {
  const flipped = ({ x, y, width, height }) => ({ x: y, y: x, width: height, height: width });
  const column = [];
  const rest = layColumn(strip, flipped(space), column);
  boxes.push(...column.map(flipped));
  return flipped(rest);
}
