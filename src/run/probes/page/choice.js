// Chooses the candidates that hold the balls, and the fields that the trace prints for them.
'use strict';

const MIN_MOVES = 2; // A candidate is moving when its members have made so many moves in all.

/** @type {string[]} The names that the user gave with --balls-in. */
const requestedNames = [];

/** Whether a dotted name has a name of --balls-in as one of its parts. @param {string} name */
function isRequestedName(name) {
  return requestedNames.some(requested => `.${name}.`.includes(`.${requested}.`));
}

/** Returns the candidates whose names end with a name of --balls-in, or else contain one. */
function requestedCandidates() {
  const found = requestedNames.flatMap(name => {
    const ending = candidates.filter(each => `.${nameOf(each)}`.endsWith(`.${name}`));
    return ending.length > 0 ? ending : candidates.filter(each =>
      `.${nameOf(each)}.${each.group.fieldNames[each.x]}.`.includes(`.${name}.`));
  });
  return candidates.filter(candidate => found.includes(candidate));
}

/** Whether the name says that the members are an effect, or a thing that the player moves. */
const isDecoration = cachedPerCandidate(candidate =>
  EFFECT_NAME.test(nameOf(candidate)) || PLAYER_NAME.test(nameOf(candidate)));

/** Whether the page itself calls the members balls, in a variable, a field or a class.
 * @param {Candidate} candidate */
function hasBallName(candidate) {
  const { group, x } = candidate;
  const names = `${nameOf(candidate)} ${group.fieldNames[x]} ${group.className}`;
  const isOtherThing =
    SCENERY_NAME.test(names) || SAVED_POSITION_NAME.test(names) || isDecoration(candidate);
  return BALL_NAME.test(names) && !isOtherThing;
}

/** Says how likely the members are to be the balls. An earlier item counts more. */
const ballScore = cachedPerCandidate(candidate => {
  const { kind, fieldNames } = candidate.group;
  const isList = kind === 'list' || kind === 'joined';
  const isFading = isList && fieldNames.some(name => FADING_FIELD.test(name));
  return [!isDecoration(candidate), hasBallName(candidate), candidate.shapeKind === 'circle',
    !candidate.isOblong, !isFromDrawing(candidate), !isFading].map(Number);
});

/** One move is enough in the first frames of a run. Those frames are written when the first search
 * ends, and by then a page that draws before it moves has shown only one move.
 * @param {Candidate} candidate */
function isMoving(candidate) {
  return candidate.moves >= (session.frameCount <= SEARCH_FRAMES ? 1 : MIN_MOVES);
}

/** Whether the members are balls that have not moved yet. They must have a velocity, and either
 * a ball's name or a velocity of zero.
 * @param {Candidate} candidate @param {Frame} frame */
function isWaiting(candidate, frame) {
  const [fields] = membersIn(candidate, frame).values();
  if (!fields || isDecoration(candidate)) return false;
  if (!hasBallName(candidate) && candidate.shapeKind !== 'circle') return false;
  const velocity = velocityFields(candidate).map(index => fields[index]);
  if (BALL_NAME.test(nameOf(candidate))) return velocity.length > 0;
  return velocity.filter(value => value === 0).length >= 2 && candidate.group.kind === 'list';
}

/** Whether two groups hold the same kind of thing, as a cue ball and the other balls do.
 * @param {Candidate} first @param {Candidate} second */
function areAlike(first, second) {
  return `${first.group.fieldNames}` === `${second.group.fieldNames}` &&
    first.shapeKind === second.shapeKind && isDecoration(first) === isDecoration(second);
}

/** Returns the candidates with the best score, and the candidates that are like them.
 * @param {Frame} frame */
function chooseBalls(frame) {
  if (requestedNames.length > 0) {
    const requested = requestedCandidates();
    return requested.filter(each => each.shapeKind !== 'none' || requested.length === 1);
  }
  const moving = candidates.filter(isMoving);
  const waiting = candidates.filter(each => !isMoving(each) && isWaiting(each, frame) &&
    (each.group.kind !== 'scope' || moving.every(isDecoration)));
  const all = [...moving, ...waiting];
  const [bestScore] = all.map(ballScore).sort(compareScores);
  const best = all.filter(each => compareScores(ballScore(each), bestScore) === 0);
  return all.filter(each =>
    areLayers(each.canvas, best[0].canvas) && best.some(other => areAlike(each, other)));
}

/** Returns the start that two names share, or else the end that they share. So the label of ballX
 * and ballY is "ball", and the label of x2 and y2 is "2".
 * @param {string} xName @param {string} yName */
function labelOfPosition(xName, yName) {
  const firstDifference = [...xName].findIndex((letter, i) => letter !== yName[i]);
  const [start, end] = [xName.slice(0, firstDifference), xName.slice(firstDifference + 1)];
  return start.split('.')[0] || (yName.endsWith(end) ? end : '');
}

/**
 * Returns the fields to print besides the position: the index of each, its name in the trace, and
 * its key in JSON.
 *
 * One group may hold several balls, as in x1, y1, vx1 and x2, y2, vx2. Then each ball takes only
 * the fields that have its own label (here 1 or 2), and the trace leaves the label out.
 */
const printedFields = cachedPerCandidate(candidate => {
  const { group, x, y } = candidate;
  const { fieldNames, paths } = group;
  const label = labelOfPosition(fieldNames[x], fieldNames[y]);
  const sharesGroup = written.candidates.filter(other => other.group === group).length > 1;
  const ownLabel = sharesGroup ? label.replace(/\D/g, '') || label : '';
  const printedNames = fieldNames.map(name => {
    // Some pages keep the velocity in fields that are called x and y.
    if (!ownLabel) return /^[xy]$/.test(name) ? `self.${name}` : name;
    return name.includes(ownLabel) ? name.replace(ownLabel, '').replace(/^[._]+|[._]+$/g, '') : '';
  });
  const score = (/** @type {number} */ index) => [
    Number(MOTION_FIELD.test(fieldNames[index]) || VELOCITY_FIELD.test(fieldNames[index])),
    Number(fieldNames[index].includes(label)),
    -paths[index].length,
  ];
  return [...fieldNames.keys()]
    .filter(index => index !== x && index !== y)
    .filter(index => printedNames[index] && !RESERVED_FIELD.test(printedNames[index]))
    .sort((first, second) => compareScores(score(first), score(second)))
    .slice(0, MAX_PRINTED_FIELDS)
    .sort((first, second) => first - second)
    .map(index =>
      ({ index, name: printedNames[index], key: `,${JSON.stringify(printedNames[index])}:` }));
});
