// Defines a candidate: a guess that two fields of a group are the positions of drawn shapes.
//
// search.js makes the candidates, and choice.js decides which of them hold the balls.
'use strict';

/**
 * @typedef {object} Candidate
 * @property {Group} group
 * @property {number} x x and y are the indices of the two fields.
 * @property {number} y
 * @property {View} view Turns the fields into pixels.
 * @property {Shape['kind'] | 'none'} shapeKind It is "none" if no shape matches the members.
 * @property {boolean} [isOblong] The shapes are long images, as a paddle's may be.
 * @property {{radius: number, isInPixels: boolean}} [unseen] The guesses of measureUnseen().
 * @property {boolean} byCorner The fields give the top left of a shape, and not its centre.
 * @property {boolean} drawsBeforeMoving The page draws a member first, and then moves it.
 * @property {WeakMap<object, Track>} tracks The track of each member, by the member's identity.
 * @property {number} count How many members were drawn, in the latest frame that had any.
 * @property {number} moves How many moves all members have made by themselves.
 * @property {Set<number>} movingRadii The radii of the members that have moved.
 * @property {Track[]} hitTracks The members that a ball has bounced off before they ever moved.
 * @property {Surface} [canvas]
 */

// A field gives the radius if it misses the drawn radius by less than both of these limits.
const MAX_RADIUS_ERROR = 1.1;
const MAX_RADIUS_ERROR_SHARE = 0.2;

const VELOCITY_FIELD =
  /(?<!le|tra)vel|speed|spd|direction|(^|[._]|ball)(v|d|dir)_?[xy]\d*$|(^|\.)v\.|[xy]_?v$/i;

/** @type {Candidate[]} All accepted candidates. An earlier one takes its shapes first. */
const candidates = [];

/**
 * @param {Group} group @param {number[]} positionFields @param {View} view
 * @param {Candidate['shapeKind']} shapeKind @returns {Candidate}
 */
function makeCandidate(group, [x, y], view, shapeKind, byCorner = false) {
  return { group, x, y, view, shapeKind, byCorner, drawsBeforeMoving: false, tracks: new WeakMap(),
    count: 0, moves: 0, movingRadii: new Set(), hitTracks: [] };
}

/** Wraps a function, so that its result is computed only once for each candidate.
 * @template T @param {(candidate: Candidate) => T} compute
 * @returns {(candidate: Candidate) => T} */
function cachedPerCandidate(compute) {
  const known = new WeakMap();
  return candidate =>
    known.get(candidate) ?? known.set(candidate, compute(candidate)).get(candidate);
}

/** A score is a list of numbers, and an earlier number counts more. Sorting with this function
 * puts the highest score first.
 * @param {number[]} first @param {number[]} second */
function compareScores(first, second) {
  return first.map((value, i) => second[i] - value).find(difference => difference !== 0) ?? 0;
}

/** Returns the name that the user sees. Loose variables get the name of their x.
 * @param {Candidate} candidate */
function nameOf({ group, x }) {
  if (group.kind !== 'scope' && group.kind !== 'joined') return group.name;
  return [group.name, group.paths[x][0]].filter(Boolean).join('.');
}

/** Whether the members are drawn circles, and not variables. @param {Candidate} candidate */
function isFromDrawing(candidate) {
  return candidate.group.kind === 'drawing';
}

/** Returns the fields of each member in a frame, by the member's identity.
 * @param {Candidate} candidate @param {Frame} [frame] @returns {Map<object, Fields>} */
function membersIn(candidate, frame) {
  return frame?.members.get(candidate.group) ?? new Map();
}

/** Returns a member's position in pixels. @param {Candidate} candidate @param {Fields} fields */
function positionOf({ view, x, y }, fields) {
  return { x: view.ox + view.sx * fields[x], y: view.oy + view.sy * fields[y] };
}

/** Returns the indices of the fields with such names. @param {Group} group @param {RegExp} name */
function fieldsNamed({ fieldNames }, name) {
  return [...fieldNames.keys()].filter(index => name.test(fieldNames[index]));
}

const sizeFields = cachedPerCandidate(({ group }) => fieldsNamed(group, SIZE_FIELD));
const velocityFields = cachedPerCandidate(({ group }) => fieldsNamed(group, VELOCITY_FIELD));

/** Returns the member's own radius, or half of its diameter, if a field fits the drawn radius.
 * @param {Candidate} candidate @param {Fields} fields @param {number} drawnRadius in pixels */
function ownRadius(candidate, fields, drawnRadius) {
  const scale = Math.abs(candidate.view.sx);
  let leastError = Math.min(MAX_RADIUS_ERROR, MAX_RADIUS_ERROR_SHARE * drawnRadius);
  let best;
  for (const index of sizeFields(candidate)) {
    for (let divisor = 1; divisor <= 2; divisor++) {
      const r = fields[index] / divisor;
      const error = Math.abs(r * scale - drawnRadius);
      if (error < leastError) [leastError, best] = [error, r];
    }
  }
  return best;
}

/** Returns the shapes at a member's position, except the shapes that another candidate has taken.
 * @param {Candidate} candidate @param {Fields | undefined} fields @param {Frame} frame */
function freeShapesAt(candidate, fields, frame) {
  if (!fields) return [];
  return shapesAt(frame, positionOf(candidate, fields), candidate.byCorner).filter(shape =>
    shape.kind === candidate.shapeKind && (!shape.track || shape.track.candidate === candidate));
}

/**
 * Returns the shapes that show a member. A page may move its balls after it draws them. So the
 * picture is compared with the position in this frame, and with the position in the frame before.
 * The one that matched last time is tried first.
 * @param {Candidate} candidate @param {object} identity @param {Frame} frame
 */
function matchedShapes(candidate, identity, frame) {
  const [likely, other] =
    candidate.drawsBeforeMoving ? [frame.before, frame] : [frame, frame.before];
  const shapes = freeShapesAt(candidate, membersIn(candidate, likely).get(identity), frame);
  if (shapes.length > 0) return shapes;
  const others = freeShapesAt(candidate, membersIn(candidate, other).get(identity), frame);
  if (others.some(shape => shape.isNew)) candidate.drawsBeforeMoving = !candidate.drawsBeforeMoving;
  return others;
}
