// Records the paths that a page builds with moveTo(), arc() and similar methods.
//
// A path has one or more outlines. A "pen" is an object that builds a path: a context or a Path2D.
'use strict';

/**
 * @typedef {object} Outline
 * @property {number[]} points The x and y of each point. A circle has only its centre.
 * @property {number} [radius] Only a circle has this.
 * @property {DOMMatrix} [matrix] The context's transform when the outline was started.
 * @property {boolean} [isSprite] The outline is the edge of an image.
 * @property {Shape} [shape] The shape that was recorded when the outline was painted.
 */

const FULL_TURN = 2 * Math.PI;
const LINES_PER_TURN = 24; // An arc is recorded as short lines.

/** @type {WeakMap<object, Outline[]>} The current path of each pen. */
const outlinesOfPen = new WeakMap();

/** @param {any} pen @param {number[]} points @param {number} [radius] */
function startOutline(pen, points, radius) {
  const outlines = outlinesOfPen.get(pen) ?? [];
  if (outlines.length === 0) outlinesOfPen.set(pen, outlines);
  if (outlines.length >= MAX_SHAPES) outlines.length = 0;
  outlines.push({ points: points.map(Number), radius, matrix: pen.getTransform?.() });
}

/** Adds points to the last outline. After a circle or a painted outline, starts a new one.
 * @param {object} pen @param {number[]} points */
function extendOutline(pen, points) {
  const last = outlinesOfPen.get(pen)?.at(-1);
  if (last && last.radius === undefined && !last.shape) last.points.push(...points.map(Number));
  else startOutline(pen, [...(last?.points.slice(-2) ?? []), ...points]);
}

/** @param {object} pen @param {number[]} values The arguments of ellipse(). */
function addArc(pen, [x, y, rx, ry, , from, to, isBackward]) {
  const isWhole = Math.abs(to - from) > FULL_TURN - 0.01;
  if (isWhole && hasBallProportions(rx, ry)) return startOutline(pen, [x, y], (+rx + +ry) / 2);
  const direction = isBackward ? -1 : 1;
  const sweep =
    isWhole ? FULL_TURN : (direction * (to - from) % FULL_TURN + FULL_TURN) % FULL_TURN;
  const steps = Math.ceil(sweep / FULL_TURN * LINES_PER_TURN) || 1;
  for (let step = 0; step <= steps; step++) {
    const angle = from + direction * sweep * step / steps;
    extendOutline(pen, [x + rx * Math.cos(angle), y + ry * Math.sin(angle)]);
  }
}

/** @param {object} pen @param {number[]} values The arguments of bezierCurveTo(). */
function addCurve(pen, values) {
  const controls = [...(outlinesOfPen.get(pen)?.at(-1)?.points ?? values).slice(-2), ...values];
  for (const t of [1 / 3, 2 / 3, 1]) {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    extendOutline(pen, [0, 1].map(axis =>
      weights.reduce((sum, weight, i) => sum + weight * controls[2 * i + axis], 0)));
  }
}

/** Copies the outlines of another path. @param {object} pen
 * @param {any[]} values The arguments of addPath(). */
function addPath(pen, [path, transform]) {
  const matrix = DOMMatrix.fromMatrix(transform);
  const scale = (Math.hypot(matrix.a, matrix.b) + Math.hypot(matrix.c, matrix.d)) / 2;
  for (const { points, radius } of [...outlinesOfPen.get(path) ?? []]) {
    startOutline(pen, transformed(points, matrix), radius && radius * scale);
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
  rect: (pen, [x, y, width, height]) => startOutline(pen, rectPoints(x, y, width, height)),
  roundRect: (pen, [x, y, width, height]) => startOutline(pen, rectPoints(x, y, width, height)),
  closePath: pen => {
    const points = outlinesOfPen.get(pen)?.at(-1)?.points ?? [];
    if (points.length > 4 && !isClosed(points)) points.push(points[0], points[1]);
  },
};
