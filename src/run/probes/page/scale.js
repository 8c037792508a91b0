// Finds the scale and the origin of a page that turns its own units, such as metres, into pixels.
//
// The scale is the ratio of a shape's move to a member's move. The origin needs more care: a page
// may move a ball before or after it draws the ball, and at a steady speed both orders fit the
// pictures, with origins that are one step apart. So the probe reads a few moving members at the
// moment when each shape is drawn.
'use strict';

/**
 * @typedef {{sx: number, sy: number, ox: number, oy: number}} View Turns the page's own units into
 *   pixels, with a scale and an origin: pixel x = ox + sx * own x, and the same for y.
 */

/** @type {View} The view of a page whose unit is the pixel. */
const PIXELS = { sx: 1, sy: 1, ox: 0, oy: 0 };

const MAX_SHAPES_TRIED = 200; // At most this many shapes are used to find a scale.

/**
 * @typedef {object} Mover A member of a group that has moved in some frame.
 * @property {object} identity
 * @property {number} index The index of the member in its group.
 * @property {Fields} from The fields before the move.
 * @property {Fields} to The fields after the move.
 */

const movers = {
  /** @type {Map<Group, Mover[]>} The members to read during the last frame of a search. */
  chosen: new Map(),
  /** @type {Map<Shape, Map<Mover, Fields>>} Their fields while each shape was drawn. */
  readings: new Map(),
};

/** Returns a member that has moved in a frame. A move along both x and y shows a scale best.
 * @param {Group} group @param {number[]} pair The indices of the x and y fields.
 * @param {Frame} frame
 * @returns {Mover | undefined} */
function findMover(group, [x, y], frame) {
  const earlier = frame.before?.members.get(group);
  const moves = [...frame.members.get(group) ?? []]
    .map(([identity, to], index) => ({ identity, index, from: earlier?.get(identity) ?? to, to }));
  return moves.find(({ from, to }) => from[x] !== to[x] && from[y] !== to[y]) ??
    moves.find(({ from, to }) => from[x] !== to[x] || from[y] !== to[y]);
}

/** Chooses the members for readMovers(). @param {Frame} frame The middle frame of a search. */
function chooseMovers(frame) {
  for (const group of search.groups) {
    const found = positionPairs(group).flatMap(pair => findMover(group, pair, frame) ?? []);
    const distinct = new Map(found.map(mover => [mover.identity, mover]));
    if (distinct.size > 0) movers.chosen.set(group, [...distinct.values()]);
  }
}

/** Reads the chosen members while the page draws a shape in a new place. @param {Shape} shape */
function readMovers(shape) {
  if (movers.chosen.size === 0 || movers.readings.size >= MAX_SHAPES_TRIED) return;
  if (session.latestFrame?.shapesByPlace.has(pointKey(shape.x, shape.y))) return;
  const readings = new Map();
  for (const [group, chosen] of movers.chosen) {
    const members = readMembers(group);
    for (const mover of chosen) {
      readings.set(mover, readFields(group, members[mover.index]));
    }
  }
  movers.readings.set(shape, readings);
}

function forgetMovers() {
  movers.chosen.clear();
  movers.readings.clear();
}

/** Says how likely a view is to be the page's own. An origin in a corner of the canvas counts
 * most, because a page may draw a new state before it stores the state in a variable.
 * @param {Candidate} candidate @param {Shape} shape The shape that gave the view. */
function viewScore(candidate, shape) {
  const { ox, oy } = candidate.view;
  const readings = (movers.chosen.get(candidate.group) ?? [])
    .map(mover => movers.readings.get(shape)?.get(mover));
  return [
    Number(ox === 0 && (oy === 0 || oy === shape.canvas.height)),
    Number(readings.some(fields => fields && isWithin(positionOf(candidate, fields), shape, 1e-3))),
  ];
}

/** Returns the view with a round scale and no offset that puts a member on a shape. A page that
 * rounds to whole pixels, as in Math.floor(x / 1000), does not show its scale in one move.
 * @param {number} x @param {number} y The member's position. @param {Shape} shape
 * @returns {View | undefined} */
function viewOfWholePixels(x, y, shape) {
  if (!Number.isInteger(shape.x) || !Number.isInteger(shape.y)) return undefined;
  const scale = 1 / Number((Math.hypot(x, y) / Math.hypot(shape.x, shape.y)).toPrecision(2));
  const fits = Math.abs(scale * x - shape.x) < 1 && Math.abs(scale * y - shape.y) < 1;
  return fits && scale !== 1 ? { sx: scale, sy: scale, ox: 0, oy: 0 } : undefined;
}

/** Returns the view with a round scale and a whole origin that fits the move of an element. The
 * browser rounds an element's place to 1/64 pixel, so the move does not give the exact scale.
 * @param {Point} to The member's position. @param {Point} move The member's move.
 * @param {Shape} old @param {Shape} shape @returns {View | undefined} */
function viewOfElement(to, move, old, shape) {
  const shown = { x: shape.x - old.x, y: shape.y - old.y };
  const ratio = Math.hypot(shown.x, shown.y) / Math.hypot(move.x, move.y);
  return [1, 2].map(digits => Number(ratio.toPrecision(digits))).map(sx => {
    const sy = shown.y * move.y < 0 ? -sx : sx;
    return { sx, sy, ox: Math.round(shape.x - sx * to.x), oy: Math.round(shape.y - sy * to.y) };
  }).find(({ sx, sy }) => isWithin(shown, { x: sx * move.x, y: sy * move.y }, 1 / 32));
}

/** Returns a guess for each view that fits a group's moves, with the likeliest first.
 * @param {Group} group @param {number[]} pair The indices of the x and y fields. */
function scaledGuesses(group, [x, y]) {
  const [, middle, last] = search.frames;
  const moved = last.roundShapes.map((shape, i) => [middle.roundShapes[i], shape])
    .filter(([old, shape]) => old?.isNew && shape.isNew && !shape.track).slice(0, MAX_SHAPES_TRIED);
  const guesses = [last, middle].flatMap(frame => {
    const mover = findMover(group, [x, y], frame);
    if (!mover) return [];
    const { from, to } = mover;
    const [dx, dy] = [to[x] - from[x], to[y] - from[y]];
    return moved.flatMap(([old, shape]) => {
      const rounded = isStage(shape.canvas)
        ? viewOfElement({ x: to[x], y: to[y] }, { x: dx, y: dy }, old, shape)
        : viewOfWholePixels(to[x], to[y], shape);
      if (rounded) {
        const candidate = makeCandidate(group, [x, y], rounded, shape.kind);
        return [{ candidate, score: viewScore(candidate, shape) }];
      }
      const sx = Number((Math.hypot(shape.x - old.x, shape.y - old.y) / Math.hypot(dx, dy))
        .toPrecision(12));
      const sy = (shape.y - old.y) * dy < 0 ? -sx : sx;
      if (!(sx > 0 && Math.abs(shape.x - old.x - sx * dx) < 1e-6)) return [];
      const [ox, oy] = [shape.x - sx * to[x], shape.y - sy * to[y]].map(o => Number(o.toFixed(6)));
      const candidate = makeCandidate(group, [x, y], { sx, sy, ox, oy }, shape.kind);
      return [{ candidate, score: viewScore(candidate, shape) }];
    });
  });
  return guesses.sort((first, second) => compareScores(first.score, second.score))
    .map(({ candidate }) => candidate);
}
