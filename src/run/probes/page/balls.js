// Follows the owners of marks from frame to frame, and decides which of them are balls.
'use strict';

/**
 * @typedef {object} Owner a member of a group, as its marks show it
 * @property {Claim} claim
 * @property {number} x the centre and radius of its last mark
 * @property {number} y
 * @property {number} radius
 * @property {number} dx its last move
 * @property {number} dy
 * @property {string} color
 * @property {number} firstDrawn
 * @property {number} lastDrawn
 * @property {number} moves
 * @property {number} echoes moves to where something already was, as in a trail, or to the mouse
 * @property {boolean} isFixed the program says so
 * @property {number} [id]
 */
/** @typedef {{owner: Owner, row: number[]}} Ball */

const FEWEST_MOVES = 2;
const MOST_NUMBERS = 24; // printed for a ball, besides its position
const MOST_SHOVED = 200; // members that are looked for the slow way in one frame
const SHARP_TURN = 0.3; // a change of velocity, as a part of the speed, that gravity does not explain

const BALL_NAME = /ball|puck|marble|bola|pelota|boule|kugel/i;
const DECOR_NAME = /spark|trail|confetti|stars?\b|smoke|explo|ripple|paddle|mallet|cursor|mouse/i;
const FIXED_NAME = /^_?(is_?)?(static|fixed|pinned|immovable)$/i;
const SIZE_NAME = /rad|diam|size|width|(^|[._])[rdw]\d*$/i;
const RESERVED_NAME = /^(id|x|y|r|radius|diameter|colou?r|frame|tick|t|time)$/i;

/** What --balls-in says, or nothing. */
let chosenName = '';

/** @param {string} name */
function isChosenName(name) {
  return chosenName.split(/[+,]/).some(chosen => name === chosen || name.endsWith(`.${chosen}`));
}

/** Loose variables go by that of their x. @param {Claim} claim */
function claimName({ group, x }) {
  if (group.kind !== 'scope' && group.kind !== 'joined') return group.name;
  return [group.name, group.routes[x][0]].filter(Boolean).join('.');
}

/** @param {Claim} claim */
function isChosen(claim) {
  return isChosenName(claimName(claim));
}

/** @param {Claim} claim */
function describeClaim(claim) {
  const noun = claim.shape === 'box' ? 'square' : 'circle';
  return `${claimName(claim)} (${claim.count} ${noun}${claim.count === 1 ? '' : 's'})`;
}

/** Remembers what a function gives for each claim.
 * @template T @param {(claim: Claim) => T} compute @returns {(claim: Claim) => T} */
function perClaim(compute) {
  const known = new WeakMap();
  return claim => known.get(claim) ?? known.set(claim, compute(claim)).get(claim);
}

/** @param {Claim} claim @param {RegExp} pattern */
function fieldsNamed({ group }, pattern) {
  return [...group.fields.keys()].filter(index => pattern.test(group.fields[index]));
}

const sizeFields = perClaim(claim => fieldsNamed(claim, SIZE_NAME));
const velocityFields = perClaim(claim => fieldsNamed(claim, VELOCITY_NAME));

/** The radius or half the diameter in a row that is nearest to a drawn one, if any is near.
 * @param {Claim} claim @param {number[]} row @param {number} radius in pixels */
function ownRadius(claim, row, radius) {
  const miss = (/** @type {number} */ size) => Math.abs(size * Math.abs(claim.view.sx) - radius);
  return sizeFields(claim).flatMap(index => [row[index], row[index] / 2])
    .filter(size => miss(size) < Math.min(REACH, radius / 5))
    .sort((first, second) => miss(first) - miss(second))[0];
}

/** Of several marks in one place, the ball itself and not its glow or its label.
 * @param {Claim} claim @param {number[]} row @param {Mark[]} marks */
function bodyMark(claim, row, marks) {
  if (marks.length === 1) return marks[0];
  const merit = (/** @type {Mark} */ mark) =>
    [Number(ownRadius(claim, row, mark.rx) > 0), Number(mark.ink.alpha > 0.5), mark.rx];
  return marks.sort((first, second) => compareMerits(merit(first), merit(second)))[0];
}

/** @param {Claim} claim @param {any} key @param {Mark} mark @param {number} number of the frame */
function makeOwner(claim, key, { x, y }, number) {
  const isFixed = [key, follow(key, ['body']) ?? {}].some(object => Object.keys(object)
    .some(name => FIXED_NAME.test(name) && follow(object, [name]) === true));
  const owner = { claim, x, y, radius: 0, dx: 0, dy: 0, color: '', firstDrawn: number,
    lastDrawn: number, moves: 0, echoes: 0, isFixed };
  claim.owners.set(key, owner);
  return owner;
}

/** @param {Owner} owner @param {Mark} mark @param {Frame} frame */
function recordMove(owner, mark, frame) {
  const [dx, dy] = [mark.x - owner.x, mark.y - owner.y];
  if (dx === 0 && dy === 0) return;
  const [mouse, was] = [frame.mouse, frame.before?.mouse ?? frame.mouse];
  const follows = mouse !== was && (isWithin(mouse, mark, 2 * REACH) ||
    Math.hypot(mouse.x - was.x - dx, mouse.y - was.y - dy) < REACH);
  if (follows || !mark.isFresh) {
    owner.echoes++;
  } else {
    if (owner.moves++ === 0) owner.claim.movingRadii.add(mark.rx);
    owner.claim.moves++;
  }
  if (!isFollower(owner)) recordBounce(owner, dx - owner.dx, dy - owner.dy, frame);
  Object.assign(owner, { dx, dy });
}

/** Whether it has gone only where something else led, as a trail or a cursor does.
 * @param {Owner} [owner] */
function isFollower(owner) {
  return owner !== undefined && owner.echoes > 4 * owner.moves;
}

/** Notes what a ball has bounced off, if that has never moved.
 * @param {Owner} ball @param {number} pushX @param {number} pushY @param {Frame} frame */
function recordBounce(ball, pushX, pushY, frame) {
  const [push, speed] = [Math.hypot(pushX, pushY), Math.hypot(ball.dx, ball.dy)];
  if (speed === 0 || push < SHARP_TURN * speed) return;
  const gapTo = (/** @type {Mark} */ mark) =>
    Math.hypot(ball.x - mark.x, ball.y - mark.y) - ball.radius - mark.rx;
  const near = (frame.before?.round ?? [])
    .filter(mark => mark.owner && mark.owner !== ball && gapTo(mark) < speed)
    .filter(mark => !isFollower(mark.owner));
  const other = near[0]?.owner;
  if (!other || other.moves > 0 || near.some(mark => mark.owner !== other)) return;
  const [awayX, awayY] = [ball.x - other.x, ball.y - other.y];
  const isHeadOn = awayX * pushX + awayY * pushY > 0.8 * push * Math.hypot(awayX, awayY);
  if (isHeadOn && !other.claim.struck.includes(other)) other.claim.struck.push(other);
}

/** @param {Claim} claim @param {object} key @param {Mark} mark @param {Frame} frame */
function recordMark(claim, key, mark, frame) {
  const owner = claim.owners.get(key) ?? makeOwner(claim, key, mark, frame.number);
  recordMove(owner, mark, frame);
  Object.assign(owner, { x: mark.x, y: mark.y, radius: mark.rx, lastDrawn: frame.number });
  frame.looks.set(owner, mark);
  claim.canvas = mark.canvas;
  return owner;
}

/** Gives a claim's members their marks in one frame. @param {Claim} claim @param {Frame} frame */
function observe(claim, frame) {
  const known = frame.looks.size;
  if (isOfDrawing(claim)) {
    for (const [key, mark] of sampleDrawing(frame)) recordMark(claim, key, mark, frame);
  } else if (claim.shape === 'line') {
    for (const [key, row] of sampleOf(claim, frame)) {
      recordMark(claim, key, supposedMark(claim, row), frame);
    }
  } else {
    const missed = takeOwnMarks(claim, [...sampleOf(claim, frame)], marksOf, frame);
    takeOwnMarks(claim, missed.slice(0, MOST_SHOVED), marksOnTheWay, frame);
  }
  claim.count = frame.looks.size - known || claim.count;
}

/** Returns the members for which `find` has no mark.
 * @param {Claim} claim @param {[object, number[]][]} members @param {typeof marksOf} find
 * @param {Frame} frame */
function takeOwnMarks(claim, members, find, frame) {
  return members.filter(([key, row]) => {
    const marks = find(claim, key, frame);
    if (marks.length === 0) return true;
    const owner = recordMark(claim, key, bodyMark(claim, row, marks), frame);
    for (const mark of marks) mark.owner = owner;
    return false;
  });
}

/** Stands in for the mark of a ball that the user named. @param {Claim} claim @param {number[]} row */
function supposedMark(claim, row) {
  const size = sizeFields(claim)[0];
  const rx = size === undefined ? 5 : row[size] / (/diam|width/i.test(claim.group.fields[size]) ? 2 : 1);
  return /** @type {Mark} */ (
    { x: row[claim.x], y: row[claim.y], rx, ink: PLAIN_INK, isFresh: true, canvas: mainCanvas() });
}

/** What its names and its shape say for a claim. */
const rankOf = perClaim(claim => {
  const names = `${claimName(claim)} ${claim.group.type}`;
  if (DECOR_NAME.test(claimName(claim))) return -1;
  if (isOfDrawing(claim)) return 0.5;
  return 2 * Number(BALL_NAME.test(names)) + Number(claim.shape === 'circle');
});

/** @param {Claim} claim */
function isMoving(claim) {
  return claim.moves >= FEWEST_MOVES;
}

/** Whether a claim's members are balls at rest, by their name or their velocity of zero.
 * @param {Claim} claim @param {Frame} frame */
function isWaiting(claim, frame) {
  const [row] = sampleOf(claim, frame).values();
  if (!row || rankOf(claim) < 1) return false;
  const isStill = velocityFields(claim).filter(index => row[index] === 0).length >= 2;
  return BALL_NAME.test(claimName(claim)) ? velocityFields(claim).length > 0
    : isStill && claim.group.kind === 'list';
}

/** The claims that hold balls: the likeliest of those that move, and those like them.
 * @param {Frame} frame */
function ballClaims(frame) {
  if (chosenName) return claims.filter(isChosen);
  const moving = claims.filter(isMoving);
  const waiting = claims.filter(claim => !isMoving(claim) && isWaiting(claim, frame) &&
    (claim.group.kind !== 'scope' || moving.length === 0));
  const best = Math.max(...[...moving, ...waiting].map(rankOf));
  const leaders = [...moving, ...waiting].filter(claim => rankOf(claim) === best);
  const kindOf = (/** @type {Claim} */ { shape, group }) => `${shape} ${group.type} ${group.fields}`;
  const kinds = leaders.map(kindOf);
  return [...moving, ...waiting].filter(claim => areLayers(claim.canvas, leaders[0].canvas) &&
    (leaders.includes(claim) || (rankOf(claim) >= 0 && kinds.includes(kindOf(claim)))));
}

/** Whether it, or another of its size, stayed still when hit. @param {Owner} owner */
function isPeg(owner) {
  if (owner.moves + owner.echoes > 0) return false;
  const { struck, movingRadii } = owner.claim;
  return owner.isFixed || isOfDrawing(owner.claim) || struck.some(other => other === owner ||
    (other.moves === 0 && other.radius === owner.radius && !movingRadii.has(owner.radius)));
}

/** A claim's balls in a frame. One that is neither drawn nor moved is out of play.
 * @param {Claim} claim @param {Frame} frame */
function ballsOf(claim, frame) {
  /** @type {Ball[]} */
  const balls = [];
  const earlier = sampleOf(claim, frame.before);
  const goesByOrder = claim.group.kind === 'joined' || isOfDrawing(claim);
  for (const [key, row] of sampleOf(claim, frame)) {
    const owner = claim.owners.get(key);
    if (!owner || frame.number < owner.firstDrawn - 1 || isPeg(owner)) continue;
    if (typeof row[claim.x] !== 'number' || typeof row[claim.y] !== 'number') continue;
    const old = earlier.get(key) ?? row;
    const hasChanged = old[claim.x] !== row[claim.x] || old[claim.y] !== row[claim.y];
    const isTrail = goesByOrder && isFollower(owner);
    if ((owner.lastDrawn >= frame.number || hasChanged) && !isTrail) balls.push({ owner, row });
  }
  return balls;
}

/** The fields to print, with the likeliest first where there are too many. */
const printedFields = perClaim(({ group: { fields, routes }, x, y }) => {
  const stem = fields[x].replace(/[._]?(pos\w*\.?)?[xX0]$/, '');
  const merit = (/** @type {number} */ index) => [
    Number(VELOCITY_NAME.test(fields[index]) || /mass|^m$/i.test(fields[index])),
    Number(fields[index].startsWith(stem)),
    -routes[index].length,
  ];
  return [...fields.keys()]
    .filter(index => index !== x && index !== y && !RESERVED_NAME.test(fields[index]))
    .sort((first, second) => compareMerits(merit(first), merit(second)))
    .slice(0, MOST_NUMBERS)
    .sort((first, second) => first - second)
    .map(index => ({ index, label: `,${JSON.stringify(fields[index])}:` }));
});
