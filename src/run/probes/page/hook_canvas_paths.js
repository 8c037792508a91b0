// Records the paths that a page builds with moveTo(), arc() and similar methods.
//
// A path has one or more outlines. A "pen" is an object that builds a path: a context or a Path2D.
'use strict';

/**
 * @typedef {object} Outline
 * @property {number[]} points The x and y of each point. A circle has only its centre.
 * @property {number} [radius] Only a circle has this.
 * @property {Matrix} [matrix] The context's transform when the outline was started.
 * @property {boolean} [isSprite] The outline is the edge of an image.
 * @property {Shape} [shape] The shape that was recorded when the outline was painted.
 */

const FULL_TURN = 2 * Math.PI;
const LINES_PER_TURN = 24; // An arc is recorded as short lines.

/**
 * @typedef {object} PenState
 * @property {Outline[]} outlines The current path.
 * @property {Matrix} [matrix] The transform of a context.
 * @property {number} readAt The value of `transformChanges` when the transform was read.
 */

const TRANSFORM_METHODS = ['setTransform', 'resetTransform', 'transform', 'translate', 'scale',
  'rotate', 'restore', 'reset'];

/** @type {WeakMap<object, PenState>} */
const penStates = new WeakMap();
/** How often the transform of any context may have changed. */
let transformChanges = 0;

function forgetTransforms() {
  transformChanges++;
}

/** @param {object[]} contexts The prototypes of the contexts. */
function hookTransforms(contexts) {
  for (const context of contexts) {
    for (const method of TRANSFORM_METHODS) beforeEachCall(context, method, forgetTransforms);
  }
  // A new size resets the transform too.
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    beforeEachAccess(prototype, 'width', 'set', forgetTransforms);
    beforeEachAccess(prototype, 'height', 'set', forgetTransforms);
  }
}

/** @param {object} pen */
function stateOf(pen) {
  let state = penStates.get(pen);
  if (!state) penStates.set(pen, state = { outlines: [], matrix: undefined, readAt: -1 });
  return state;
}

/** Returns a context's transform. It is read only after a change, because that is very slow.
 * @param {any} pen @param {PenState} state */
function transformOf(pen, state = stateOf(pen)) {
  if (state.readAt !== transformChanges && pen.getTransform) {
    const { a, b, c, d, e, f } = pen.getTransform();
    state.matrix = { a, b, c, d, e, f };
  }
  state.readAt = transformChanges;
  return /** @type {Matrix} */ (state.matrix);
}

/** @param {any} pen @param {number[]} points @param {number} [radius] */
function startOutline(pen, points, radius) {
  const state = stateOf(pen);
  if (state.outlines.length >= MAX_SHAPES) state.outlines = [];
  for (let i = 0; i < points.length; i++) points[i] = Number(points[i]);
  state.outlines.push({ points, radius, matrix: transformOf(pen, state), shape: undefined });
}

/** Adds points to the last outline. After a circle or a painted outline, starts a new one.
 * @param {object} pen @param {number[]} points */
function extendOutline(pen, points) {
  const last = stateOf(pen).outlines.at(-1);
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
  const controls = [...(stateOf(pen).outlines.at(-1)?.points ?? values).slice(-2), ...values];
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
  for (const { points, radius } of path instanceof Path2D ? [...stateOf(path).outlines] : []) {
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
  arc: (pen, [x, y, r, from, to, isBackward]) => addArc(pen, [x, y, r, r, 0, from, to, isBackward]),
  ellipse: addArc,
  rect: (pen, [x, y, width, height]) => startOutline(pen, rectPoints(x, y, width, height)),
  roundRect: (pen, [x, y, width, height]) => startOutline(pen, rectPoints(x, y, width, height)),
  closePath: pen => {
    const points = stateOf(pen).outlines.at(-1)?.points ?? [];
    if (points.length > 4 && !isClosed(points)) points.push(points[0], points[1]);
  },
};
