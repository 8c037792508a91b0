// Geometry: the outlines in a path, and the shapes that they make.
'use strict';

const TURN = 2 * Math.PI;
const FEWEST_CIRCLE_POINTS = 10; // a regular polygon with so many corners stands for a circle

/** @param {Point} first @param {Point} second @param {number} distance */
function isWithin(first, second, distance) {
  return (first.x - second.x) ** 2 + (first.y - second.y) ** 2 < distance ** 2;
}

/** @param {number} x @param {number} y */
function placeOf(x, y) {
  return Math.round(x * 256) * 2 ** 24 + Math.round(y * 256);
}

/** @param {number[]} points @param {DOMMatrix} matrix */
function transformed(points, { a, b, c, d, e, f }) {
  return points.map((value, i) =>
    (i % 2 === 0 ? a * value + c * points[i + 1] + e : b * points[i - 1] + d * value + f));
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
function boxPoints(x, y, width, height) {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
}

/** @param {number[]} points */
function isClosed(points) {
  const [x, y] = points.slice(-2);
  return points.length > 4 && Math.hypot(points[0] - x, points[1] - y) < 1e-6;
}

/** The circle, box or line that some points make.
 * @param {number[]} points @param {boolean} isOpen */
function shapeOf(points, isOpen) {
  const count = points.length / 2 - (isOpen ? 0 : 1);
  let [left, top, right, bottom, x, y, area] = [Infinity, Infinity, -Infinity, -Infinity, 0, 0, 0];
  for (let i = 0; i < 2 * count; i += 2) {
    [left, right] = [Math.min(left, points[i]), Math.max(right, points[i])];
    [top, bottom] = [Math.min(top, points[i + 1]), Math.max(bottom, points[i + 1])];
    [x, y] = [x + points[i] / count, y + points[i + 1] / count];
    area += (points[i] * points[i + 3] - points[i + 1] * points[i + 2]) / 2;
  }
  const radius = Math.hypot(points[0] - x, points[1] - y);
  const isOnCircle = (/** @type {number} */ value, /** @type {number} */ i) =>
    i % 2 === 1 || Math.abs(Math.hypot(value - x, points[i + 1] - y) - radius) < radius / 30;
  if (!isOpen && count >= FEWEST_CIRCLE_POINTS && points.every(isOnCircle)) {
    return { kind: /** @type {const} */ ('circle'), x, y, rx: radius, ry: radius };
  }
  const [rx, ry] = [(right - left) / 2, (bottom - top) / 2];
  const isBox = !isOpen && Math.abs(area) > 0.9 * 4 * rx * ry; // its corners may be rounded
  return { kind: /** @type {Mark['kind']} */ (isBox ? 'box' : 'line'), x: left + rx, y: top + ry,
    rx, ry };
}

/** @param {any} pen a context or a Path2D @param {number[]} points @param {number} [radius] */
function startOutline(pen, points, radius) {
  const outlines = paths.get(pen) ?? [];
  if (outlines.length === 0) paths.set(pen, outlines);
  if (outlines.length >= MOST_MARKS) outlines.length = 0;
  outlines.push({ points: points.map(Number), radius, matrix: pen.getTransform?.() });
}

/** @param {object} pen @param {number[]} points */
function extendOutline(pen, points) {
  const last = paths.get(pen)?.at(-1);
  if (last && last.radius === undefined && !last.mark) last.points.push(...points.map(Number));
  else startOutline(pen, [...(last?.points.slice(-2) ?? []), ...points]);
}

/** @param {object} pen @param {number[]} values those of ellipse() */
function addArc(pen, [x, y, rx, ry, , from, to, isBackward]) {
  const isWhole = Math.abs(to - from) > TURN - 0.01;
  if (isWhole && Math.abs(rx - ry) <= rx / 3) return startOutline(pen, [x, y], (+rx + +ry) / 2);
  const direction = isBackward ? -1 : 1;
  const sweep = isWhole ? TURN : (direction * (to - from) % TURN + TURN) % TURN;
  const steps = Math.ceil(sweep / TURN * 24) || 1;
  for (let step = 0; step <= steps; step++) {
    const angle = from + direction * sweep * step / steps;
    extendOutline(pen, [x + rx * Math.cos(angle), y + ry * Math.sin(angle)]);
  }
}

/** @param {object} pen @param {number[]} values those of bezierCurveTo() */
function addCurve(pen, values) {
  const controls = [...(paths.get(pen)?.at(-1)?.points ?? values).slice(-2), ...values];
  for (const t of [1 / 3, 2 / 3, 1]) {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    extendOutline(pen, [0, 1].map(axis =>
      weights.reduce((sum, weight, i) => sum + weight * controls[2 * i + axis], 0)));
  }
}

/** @type {Record<string, (pen: any, values: any[]) => unknown>} */
const PATH_METHODS = {
  moveTo: (pen, [x, y]) => startOutline(pen, [x, y]),
  lineTo: (pen, [x, y]) => extendOutline(pen, [x, y]),
  arcTo: (pen, [x, y]) => extendOutline(pen, [x, y]),
  quadraticCurveTo: (pen, values) => extendOutline(pen, values.slice(0, 4)),
  bezierCurveTo: addCurve,
  arc: (pen, [x, y, radius, ...angles]) => addArc(pen, [x, y, radius, radius, 0, ...angles]),
  ellipse: addArc,
  rect: (pen, [x, y, width, height]) => startOutline(pen, boxPoints(x, y, width, height)),
  roundRect: (pen, [x, y, width, height]) => startOutline(pen, boxPoints(x, y, width, height)),
  closePath: pen => {
    const points = paths.get(pen)?.at(-1)?.points ?? [];
    if (points.length > 4 && !isClosed(points)) points.push(points[0], points[1]);
  },
};
