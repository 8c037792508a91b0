// Follows the members of each candidate from frame to frame.
//
// Each member has a track, which remembers its id, radius, colour and motion. The tracks show which
// members are balls in play, which are pegs, and which have left the game.
'use strict';

/**
 * @typedef {object} Track The history of one member.
 * @property {Candidate} candidate
 * @property {number} x x, y and r give the centre and the radius of the member's latest shape.
 * @property {number} y
 * @property {number} r
 * @property {number} dx dx and dy give the member's latest step.
 * @property {number} dy
 * @property {string} color The colour of the latest shape that had one.
 * @property {string} [writtenColor] The colour in the latest frame that the trace has.
 * @property {number} firstDrawn The number of a frame.
 * @property {number} lastDrawn
 * @property {number} moves How often the member has moved by itself.
 * @property {number} followingMoves How often it has moved with the mouse, or to a place where
 *   another shape was, as a point of a trail does.
 * @property {boolean} isFixed The page says that the member cannot move.
 * @property {number} [id] A track gets its id when the trace first shows it as a ball.
 */

/** @typedef {{track: Track, fields: Fields}} Ball */

const MAX_SLOW_MATCHES = 200; // How many members of a candidate may use shapesOnStep() in a frame.
const MIN_FOLLOWER_RATIO = 4; // A follower makes over so many following moves for each own move.

/** @type {WeakMap<object, object>} The identity of each member that has replaced an older one. */
const inheritedIdentities = new WeakMap();

/**
 * Gives each position the identity of the nearest old member within one step. Each old identity is
 * used only once, and a position with no old member near it gets undefined.
 * @param {Point[]} positions @param {[object, Point][]} oldMembers
 */
function identitiesByDistance(positions, oldMembers) {
  const unused = new Map(oldMembers);
  return positions.map(position => {
    let [nearest, least] = [/** @type {object | undefined} */ (undefined), MAX_STEP ** 2];
    for (const [identity, old] of unused) {
      const squared = (old.x - position.x) ** 2 + (old.y - position.y) ** 2;
      if (squared < least) [nearest, least] = [identity, squared];
    }
    if (nearest) unused.delete(nearest);
    return nearest;
  });
}

/**
 * Returns the identity of each member. An object keeps its identity. But a page may make all
 * members anew in each frame. Then each member takes the identity at its index in the list. If the
 * length of the list has changed, each member takes the identity of the nearest old member.
 * @param {Group} group @param {object[]} members @param {Fields[]} fields @param {Frame} frame
 */
function identitiesOf(group, members, fields, frame) {
  const { identities } = group;
  const isSame = members.length === identities.length &&
    members.every((member, index) => member === identities[index]);
  if (isSame) return identities;
  const own = members.map(member => inheritedIdentities.get(member) ?? member);
  const old = new Set(group.identities);
  if (own.some(identity => old.has(identity))) return own;
  const candidate = candidates.find(each => each.group === group);
  const inherited = members.length === old.size || !candidate ? group.identities
    : identitiesByDistance(fields.map(each => positionOf(candidate, each)),
      [...membersIn(candidate, frame.before)]
        .map(([identity, each]) => [identity, positionOf(candidate, each)]));
  return members.map((member, index) => {
    const identity = inherited[index] ?? own[index];
    if (group.kind !== 'joined') inheritedIdentities.set(member, identity);
    return identity;
  });
}

/** Stores the members of a group in a frame. @param {Group} group @param {Frame} frame */
function readGroup(group, frame) {
  const members = readMembers(group);
  const fields = members.map(member => readFields(group, member));
  group.identities = identitiesOf(group, members, fields, frame);
  const byIdentity = new Map();
  group.identities.forEach((identity, index) => byIdentity.set(identity, fields[index]));
  frame.members.set(group, byIdentity);
}

/** Finds the shape of a member that was drawn somewhere between its old and its new position.
 * This happens when another ball pushes the member after it is drawn.
 * @param {Candidate} candidate @param {object} identity @param {Frame} frame */
function shapesOnStep(candidate, identity, frame) {
  const [from, to] = [frame.before, frame].map(each => membersIn(candidate, each).get(identity));
  if (!from || !to || candidate.byCorner) return [];
  const [start, end] = [positionOf(candidate, from), positionOf(candidate, to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const lastRadius = candidate.tracks.get(identity)?.r;
  return length > 0 ? frame.roundShapes.filter(shape =>
    !shape.track && shape.isNew && isWithin(shape, end, length + shape.r / 2) &&
    (shape.r === lastRadius || ownRadius(candidate, to, shape.r))).slice(0, 1) : [];
}

/** Of several shapes in one place, returns the ball itself, and not its glow or its label.
 * @param {Candidate} candidate @param {Fields} fields @param {Shape[]} shapes */
function bodyShape(candidate, fields, shapes) {
  if (shapes.length === 1) return shapes[0];
  const score = (/** @type {Shape} */ shape) =>
    [ownRadius(candidate, fields, shape.r) ? 1 : 0, Number(shape.ink.alpha > 0.5), shape.r];
  return shapes.sort((first, second) => compareScores(score(first), score(second)))[0];
}

/** Returns the radius that a member's fields surely give, or else NaN.
 * @param {Group} group @param {Fields} fields */
function statedRadius(group, fields) {
  const [size] = fieldsNamed(group, SURE_SIZE_FIELD);
  return fields[size] / (/diam/i.test(group.fieldNames[size]) ? 2 : 1);
}

/** The sides of an image that is not square do not give a radius. So such an image takes the
 * member's own radius, if that is about its size.
 * @param {Shape} shape @param {Candidate} candidate @param {Fields} fields */
function fitSprite(shape, { group, view }, fields) {
  if (!shape.isSprite || shape.rx === shape.ry) return;
  const r = statedRadius(group, fields) * Math.abs(view.sx);
  if (r >= Math.min(shape.rx, shape.ry) / 2 && r <= Math.max(shape.rx, shape.ry)) shape.r = r;
}

/** Makes a shape for a ball that the page does not draw.
 * @param {Candidate} candidate @param {Fields} fields */
function assumedShape({ group, x, y, unseen }, fields) {
  const r = statedRadius(group, fields) || unseen?.radius || DEFAULT_RADIUS;
  return /** @type {Shape} */ ({ x: fields[x], y: fields[y], rx: r, ry: r, r, ink: PLAIN_INK,
    isNew: true, canvas: mainCanvas() });
}

/** @param {Candidate} candidate @param {object} identity @param {Shape} shape @param {Frame} frame
 * @returns {Track} */
function makeTrack(candidate, identity, { x, y }, frame) {
  const track = { candidate, x, y, r: 0, dx: 0, dy: 0, color: '', firstDrawn: frame.number,
    lastDrawn: frame.number, moves: 0, followingMoves: 0, isFixed: isFixedMember(identity),
    id: undefined, writtenColor: undefined };
  candidate.tracks.set(identity, track);
  return track;
}

/** Counts the step from a member's last shape to its new shape.
 * @param {Track} track @param {Shape} shape @param {Frame} frame */
function recordStep(track, shape, frame) {
  const [dx, dy] = [shape.x - track.x, shape.y - track.y];
  if (dx === 0 && dy === 0) return;
  const [mouse, oldMouse] = [frame.mouse, frame.before?.mouse ?? frame.mouse];
  const followsMouse = mouse !== oldMouse && (isWithin(mouse, shape, 2 * MATCH_DISTANCE) ||
    Math.hypot(mouse.x - oldMouse.x - dx, mouse.y - oldMouse.y - dy) < MATCH_DISTANCE);
  if (followsMouse || !shape.isNew) {
    track.followingMoves++;
  } else {
    if (track.moves++ === 0) track.candidate.movingRadii.add(shape.r);
    track.candidate.moves++;
  }
  if (!isFollower(track)) recordHit(track, dx - track.dx, dy - track.dy, frame);
  track.dx = dx;
  track.dy = dy;
}

/** Whether a member mostly follows something else, as a trail or a cursor does.
 * @param {Track} [track] */
function isFollower(track) {
  return track !== undefined && track.followingMoves > MIN_FOLLOWER_RATIO * track.moves;
}

/** Marks a member that has never moved, if a ball has just bounced off it.
 * @param {Track} ball @param {number} changeX The change of the ball's step.
 * @param {number} changeY @param {Frame} frame */
function recordHit(ball, changeX, changeY, frame) {
  const change = Math.sqrt(changeX ** 2 + changeY ** 2);
  const speed = Math.sqrt(ball.dx ** 2 + ball.dy ** 2);
  if (speed === 0 || change <= MIN_BOUNCE_CHANGE * speed || !frame.before?.hasResting) return;
  const touched = (frame.before?.roundShapes ?? []).filter(shape =>
    isWithin(ball, shape, ball.r + shape.r + speed) &&
    shape.track && shape.track !== ball && !isFollower(shape.track));
  const other = touched[0]?.track;
  if (!other || other.moves > 0 || touched.some(shape => shape.track !== other)) return;
  const [awayX, awayY] = [ball.x - other.x, ball.y - other.y];
  const dotProduct = awayX * changeX + awayY * changeY;
  const pointsAway = dotProduct > MIN_BOUNCE_COSINE * change * Math.hypot(awayX, awayY);
  const { hitTracks } = other.candidate;
  if (pointsAway && !hitTracks.includes(other)) hitTracks.push(other);
}

/** Records the shape that shows a member in a new frame, and returns the member's track.
 * @param {Candidate} candidate @param {object} identity @param {Shape} shape @param {Frame} frame
 */
function updateTrack(candidate, identity, shape, frame) {
  const track = candidate.tracks.get(identity) ?? makeTrack(candidate, identity, shape, frame);
  recordStep(track, shape, frame);
  track.x = shape.x;
  track.y = shape.y;
  track.r = shape.r;
  track.lastDrawn = frame.number;
  track.color = shape.ink.color || track.color;
  frame.bodies.set(track, shape);
  frame.hasResting ||= track.moves === 0;
  candidate.canvas = shape.canvas;
  return track;
}

/** Gives each member the shapes that `find` finds. Returns the members that got no shape.
 * @param {Candidate} candidate @param {[object, Fields][]} members
 * @param {typeof matchedShapes} find @param {Frame} frame */
function assignShapes(candidate, members, find, frame) {
  return members.filter(([identity, fields]) => {
    const shapes = find(candidate, identity, frame);
    if (shapes.length === 0) return true;
    const body = bodyShape(candidate, fields, shapes);
    fitSprite(body, candidate, fields);
    const track = updateTrack(candidate, identity, body, frame);
    for (const shape of shapes) shape.track = track;
    return false;
  });
}

/** Moves all tracks of a candidate on to a frame.
 * @param {Candidate} candidate @param {Frame} frame */
function updateTracks(candidate, frame) {
  const countBefore = frame.bodies.size;
  if (isFromDrawing(candidate)) {
    for (const [identity, shape] of readDrawingGroup(frame)) {
      updateTrack(candidate, identity, shape, frame);
    }
  } else if (candidate.shapeKind === 'none') {
    for (const [identity, fields] of membersIn(candidate, frame)) {
      updateTrack(candidate, identity, assumedShape(candidate, fields), frame);
    }
  } else {
    const missed = assignShapes(candidate, [...membersIn(candidate, frame)], matchedShapes, frame);
    assignShapes(candidate, missed.slice(0, MAX_SLOW_MATCHES), shapesOnStep, frame);
  }
  candidate.count = frame.bodies.size - countBefore || candidate.count;
}

/**
 * A peg has never moved. It is fixed, or it stayed still when it was hit, or it looks like a
 * member that did. The colours must be equal only if a moving member has the same radius.
 * @param {Track} track
 */
function isPeg(track) {
  if (track.moves + track.followingMoves > 0) return false;
  const { hitTracks, movingRadii } = track.candidate;
  const isLikeTrack = (/** @type {Track} */ other) => other.moves === 0 && other.r === track.r &&
    (other.color === track.color || !movingRadii.has(track.r));
  return track.isFixed || isFromDrawing(track.candidate) || hitTracks.some(isLikeTrack);
}

/** Returns a candidate's balls in a frame. A member that is neither drawn nor moving has left the
 * game, as a potted ball has.
 * @param {Candidate} candidate @param {Frame} frame */
function ballsIn(candidate, frame) {
  /** @type {Ball[]} */
  const balls = [];
  const { x, y } = candidate;
  const earlier = membersIn(candidate, frame.before);
  const couldBeTrail = candidate.group.kind === 'joined' || isFromDrawing(candidate);
  for (const [identity, fields] of membersIn(candidate, frame)) {
    const track = candidate.tracks.get(identity);
    if (!track || frame.number < track.firstDrawn - 1 || isPeg(track)) continue;
    if (typeof fields[x] !== 'number' || typeof fields[y] !== 'number') continue;
    const old = earlier.get(identity) ?? fields;
    const hasMoved = old[x] !== fields[x] || old[y] !== fields[y];
    const isInPlay = track.lastDrawn >= frame.number || hasMoved;
    if (isInPlay && !(couldBeTrail && isFollower(track))) balls.push({ track, fields });
  }
  return balls;
}
