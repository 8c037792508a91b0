// Finds balls that match no shape, from the variables that move. WebGL pages have such balls.
'use strict';

// Positions are taken for pixels only if they reach at least this share of the canvas's width.
const MIN_PIXEL_REACH = 0.1;
// With no known radius and no known unit, the radius is this share of the largest coordinate.
const DEFAULT_RADIUS_SHARE = 0.02;
const SHARED_RADIUS_NAME = /^(r|rad|(ball|puck|circle|particle)?_?(r|radius))$/i;
const NOT_BALL_NAME = /camera|light|pointer|matrix|rotation|quaternion|scale|uniform|colou?r/i;

/** Whether the balls of a frame could be missing from its shapes. @param {Frame} frame */
function mayHaveUnseenBalls(frame) {
  if (pageActivity.usesWebGL || frame.roundShapes.length === 0) return true;
  return elements.shapes.length > 0 && unmatchedShapes(frame).length > 0;
}

/** Whether a search should look for balls that match no shape. @param {Frame} frame */
function lacksUnseenBalls(frame) {
  return mayHaveUnseenBalls(frame) && !hasBalls();
}

/** Returns how many members have moved in both steps of the search. @param {Candidate} candidate */
function countMovingMembers(candidate) {
  const { x, y } = candidate;
  const [first, middle, last] = search.frames.map(frame => membersIn(candidate, frame));
  const differ = (/** @type {Fields | undefined} */ from, /** @type {Fields | undefined} */ to) =>
    from && to && Math.hypot(to[x] - from[x], to[y] - from[y]) > 0;
  return [...middle].filter(([identity, fields]) =>
    differ(first.get(identity), fields) && differ(fields, last.get(identity))).length;
}

/** Whether the members move along a third axis too. @param {Candidate} candidate */
function movesInDepth({ group, x, y, view }) {
  const [xName, yName] = [x, y].map(index => group.fieldNames[index]);
  const axis = [...xName].findIndex((letter, index) => letter !== yName[index]);
  const nextLetter = String.fromCharCode(yName.charCodeAt(axis) + 1);
  const z = group.fieldNames.indexOf(yName.slice(0, axis) + nextLetter + yName.slice(axis + 1));
  return z >= 0 && countMovingMembers(makeCandidate(group, [z, z], view, 'none')) > 0;
}

/** A page with a 2D canvas also moves things that are no balls, such as the title of its menu. So
 * there the members need a ball's name, or a velocity and a radius.
 * @param {Candidate} candidate */
function couldBeUnseenBalls(candidate) {
  const { group, x } = candidate;
  if (NOT_BALL_NAME.test(`${group.name} ${group.fieldNames[x]}`) && !hasBallName(candidate)) {
    return false;
  }
  if (pageActivity.usesWebGL || elements.shapes.length > 0) return true;
  const hasSize = fieldsNamed(group, SURE_SIZE_FIELD).length > 0;
  return velocityFields(candidate).length > 0 && (hasBallName(candidate) || hasSize);
}

/** The highest score has the likeliest balls, and the best fields for their position.
 * @param {Candidate} candidate */
function unseenScore(candidate) {
  const { group, x } = candidate;
  const [isNoDecoration, isCalledBall] = ballScore(candidate);
  const xName = group.fieldNames[x];
  return [isNoDecoration, Number(velocityFields(candidate).length > 0), isCalledBall,
    countMovingMembers(candidate), -Number(OTHER_TIME_FIELD.test(xName)), Number(/x/i.test(xName)),
    -group.paths[x].length, -xName.length];
}

/** Returns the radius of members that have no field for it, and whether their unit is the pixel.
 * @param {Candidate} candidate */
function measureUnseen(candidate) {
  const members = [...membersIn(candidate, search.frames[2]).values()];
  const values = members.flatMap(fields => [fields[candidate.x], fields[candidate.y]]);
  const reach = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  const canvas = mainCanvas();
  const reachesFar = reach >= MIN_PIXEL_REACH * (canvas?.width ?? 0);
  const isInside = (/** @type {Fields} */ { [candidate.x]: x, [candidate.y]: y }) =>
    canvas !== undefined && x >= 0 && y >= 0 && x <= canvas.width && y <= canvas.height;
  const fitsCanvas = !isStage(canvas) && 2 * members.filter(isInside).length > members.length;
  const shared = [globalScope(), ...scopes.lasting.values()].flatMap(holder => Object.keys(holder)
    .filter(name => SHARED_RADIUS_NAME.test(name)).map(name => followPath(holder, [name])));
  const radius = shared.find(value => typeof value === 'number' && value > 0) ??
    (reachesFar ? DEFAULT_RADIUS : Number((DEFAULT_RADIUS_SHARE * reach).toPrecision(1)));
  return { radius, isInPixels: reachesFar && fitsCanvas };
}

/** Accepts the likeliest group whose members move, and the groups that are like it. */
function acceptUnseen() {
  const ranked = search.groups
    .flatMap(group =>
      namedPositionPairs(group).map(pair => makeCandidate(group, pair, PIXELS, 'none')))
    .filter(candidate => countMovingMembers(candidate) > 0 && couldBeUnseenBalls(candidate))
    .map(candidate => ({ candidate, score: unseenScore(candidate) }))
    .sort((first, second) => compareScores(first.score, second.score))
    .map(({ candidate }) => candidate);
  const [best] = ranked;
  if (!best) return;
  pageActivity.is3D ||= pageActivity.usesWebGL && movesInDepth(best);
  if (pageActivity.is3D) return;
  const unseen = measureUnseen(best);
  for (const candidate of ranked.filter(each => areAlike(each, best) && each.x === best.x)) {
    if (!isRepeat(candidate)) accept(Object.assign(candidate, { unseen }));
  }
}
