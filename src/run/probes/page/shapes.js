// Describes the shapes that a page draws, and looks them up by position. The unit is the pixel.
'use strict';

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{a: number, b: number, c: number, d: number, e: number, f: number}} Matrix */
/** @typedef {{color: string, alpha: number}} Ink */
/**
 * @typedef {object} Shape One drawn thing. A "round shape" is one that could be a ball: a circle,
 *   a square or a small image.
 * @property {'circle' | 'rect' | 'line'} kind
 * @property {number} x x and y give the centre.
 * @property {number} y
 * @property {number} rx Half of the width.
 * @property {number} ry Half of the height.
 * @property {number} r The radius of a round shape, and 0 for any other shape.
 * @property {number[]} points The x and y of each point of a line or of a rotated rectangle.
 * @property {Ink} ink
 * @property {Matrix} matrix The canvas's transform when the shape was drawn.
 * @property {Surface} canvas
 * @property {boolean} [isSprite] The shape is an image.
 * @property {number} order How many round shapes were drawn before this shape in its frame.
 * @property {boolean} [isNew] The frame before had no such shape in this place.
 * @property {boolean} [stays] The next frame has such a shape in this place too.
 * @property {Track} [track] The track of the member that this shape shows.
 */

// Shapes are looked up in a grid. A cell is more than twice MATCH_DISTANCE wide, so a lookup visits
// at most four cells.
const CELL_SIZE = 8;
// The corners of a polygon may miss a circle by this share of its radius.
const MAX_CORNER_ERROR = 1 / 30;
// An outline is a rectangle if it fills more than this share of its bounding box.
const MIN_RECT_FILL = 0.9;

/** @param {Point} first @param {Point} second @param {number} distance */
function isWithin(first, second, distance) {
  return (first.x - second.x) ** 2 + (first.y - second.y) ** 2 < distance ** 2;
}

/** Math.hypot() is slow, and most vectors of a transform lie along an axis.
 * @param {number} x @param {number} y */
function lengthOf(x, y) {
  return x === 0 || y === 0 ? Math.abs(x + y) : Math.hypot(x, y);
}

/** Turns a point into one number, for use as a key. @param {number} x @param {number} y */
function pointKey(x, y) {
  return Math.round(x * 256) * 2 ** 24 + Math.round(y * 256);
}

/** @param {number[]} points @param {Matrix} matrix */
function transformed(points, { a, b, c, d, e, f }) {
  return points.map((value, i) =>
    (i % 2 === 0 ? a * value + c * points[i + 1] + e : b * points[i - 1] + d * value + f));
}

/** Returns the closed outline of a rectangle.
 * @param {number} x @param {number} y @param {number} width @param {number} height */
function rectPoints(x, y, width, height) {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
}

/** Whether an outline ends at its first point. @param {number[]} points */
function isClosed(points) {
  const [x, y] = points.slice(-2);
  return points.length > 4 && Math.hypot(points[0] - x, points[1] - y) < 1e-6;
}

/** Whether a shape is nearly as wide as it is high. @param {number} width @param {number} height */
function hasBallProportions(width, height) {
  return Math.max(width, height) <= MAX_ASPECT_RATIO * Math.min(width, height);
}

/** Returns the radius of a shape that could be a ball, and 0 for any other shape.
 * @param {Shape} shape */
function radiusIfRound({ kind, rx, ry, canvas, isSprite }) {
  const r = (rx + ry) / 2;
  if (kind !== 'rect') return kind === 'circle' ? r : 0;
  const isSmall = r < MAX_SQUARE_SHARE * Math.min(canvas.width, canvas.height);
  return isSmall && (isSprite || hasBallProportions(rx, ry)) ? r : 0;
}

/** Whether a rectangle is too long to look like a ball. @param {Shape} shape */
function isOblong({ kind, rx, ry }) {
  return kind === 'rect' && !hasBallProportions(rx, ry);
}

/** Whether a shape is a rectangle that covers its whole canvas. @param {Shape} shape */
function isBackground({ kind, x, y, rx, ry, canvas }) {
  return kind === 'rect' &&
    Math.max(x - rx, y - ry, canvas.width - x - rx, canvas.height - y - ry) < BACKGROUND_MARGIN;
}

/** Decides whether an outline is a circle, a rectangle or a line, and measures it.
 * @param {number[]} points @param {boolean} isOpen */
function measureOutline(points, isOpen) {
  const count = points.length / 2 - (isOpen ? 0 : 1);
  let [left, top, right, bottom, x, y, area] = [Infinity, Infinity, -Infinity, -Infinity, 0, 0, 0];
  for (let i = 0; i < 2 * count; i += 2) {
    [left, right] = [Math.min(left, points[i]), Math.max(right, points[i])];
    [top, bottom] = [Math.min(top, points[i + 1]), Math.max(bottom, points[i + 1])];
    [x, y] = [x + points[i] / count, y + points[i + 1] / count];
    area += (points[i] * points[i + 3] - points[i + 1] * points[i + 2]) / 2;
  }
  const radius = Math.hypot(points[0] - x, points[1] - y);
  const isOnCircle = (/** @type {number} */ value, /** @type {number} */ i) => i % 2 === 1 ||
    Math.abs(Math.hypot(value - x, points[i + 1] - y) - radius) < MAX_CORNER_ERROR * radius;
  if (!isOpen && count >= MIN_CIRCLE_CORNERS && points.every(isOnCircle)) {
    return { kind: /** @type {const} */ ('circle'), x, y, rx: radius, ry: radius };
  }
  const [rx, ry] = [(right - left) / 2, (bottom - top) / 2];
  const isRect = !isOpen && Math.abs(area) > MIN_RECT_FILL * 4 * rx * ry;
  const kind = /** @type {Shape['kind']} */ (isRect ? 'rect' : 'line');
  return { kind, x: left + rx, y: top + ry, rx, ry };
}

/**
 * @typedef {object} Grid A hash table of cells, each with a chain of shapes. A link is a shape's
 *   index in `roundShapes` plus 1, or 0 at the end of a chain.
 * @property {Int32Array} firsts The first link of each slot.
 * @property {Int32Array} nexts The link after each shape.
 */

/** @param {Grid} grid @param {number} column @param {number} row */
function slotOf({ firsts }, column, row) {
  return (Math.imul(row, 0x9e3779b1) + column) & (firsts.length - 1);
}

/** @param {number} position */
function cellOf(position) {
  return Math.floor(position / CELL_SIZE) | 0;
}

/** @param {Shape[]} shapes @param {boolean} byCorner @returns {Grid} */
function makeGrid(shapes, byCorner) {
  const slots = 4 << (32 - Math.clz32(shapes.length)); // This is a power of two.
  const grid = { firsts: new Int32Array(slots), nexts: new Int32Array(shapes.length) };
  for (let index = 0; index < shapes.length; index++) {
    const { x, y, rx, ry } = shapes[index];
    const slot = slotOf(grid, cellOf(byCorner ? x - rx : x), cellOf(byCorner ? y - ry : y));
    grid.nexts[index] = grid.firsts[slot];
    grid.firsts[slot] = index + 1;
  }
  return grid;
}

/** Returns the round shapes that have their centre, or their top left corner, at a point. They are
 * in the order of drawing.
 * @param {Frame} frame @param {Point} point @param {boolean} byCorner */
function shapesAt(frame, { x, y }, byCorner) {
  const shapes = frame.roundShapes;
  const grid = frame.grids[Number(byCorner)] ??= makeGrid(shapes, byCorner);
  const [left, top] = [cellOf(x - MATCH_DISTANCE), cellOf(y - MATCH_DISTANCE)];
  const columns = left === cellOf(x + MATCH_DISTANCE) ? 1 : 2;
  const rows = top === cellOf(y + MATCH_DISTANCE) ? 1 : 2;
  /** @type {number[]} */
  const found = [];
  for (let row = top; row < top + rows; row++) {
    for (let column = left; column < left + columns; column++) {
      for (let link = grid.firsts[slotOf(grid, column, row)]; link; link = grid.nexts[link - 1]) {
        const shape = shapes[link - 1];
        const isNear = Math.abs(shape.x - (byCorner ? shape.rx : 0) - x) < MATCH_DISTANCE &&
          Math.abs(shape.y - (byCorner ? shape.ry : 0) - y) < MATCH_DISTANCE;
        if (isNear && !found.includes(link)) found.push(link);
      }
    }
  }
  if (found.length > 1) found.sort((first, second) => first - second);
  return found.map(link => shapes[link - 1]);
}
