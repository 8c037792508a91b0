// Follows the members of each claim from frame to frame: which marks are theirs, and how they move.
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

const REACH = 1.1; // pixels between a number and its mark, since many programs round
const CELL = 4; // pixels; above twice the reach, so that a mark is in at most four
const MOST_SHOVED = 200; // members that are looked for the slow way in one frame
const SHARP_TURN = 0.3; // a change of velocity, as a part of the speed, that is no fall
const HEAD_ON = 0.8; // the cosine between a push and the line from what gave it
const SUPPOSED_RADIUS = 5;
const FIXED_NAME = /^_?(is_?)?(static|fixed|pinned|immovable)$/i;

/** @param {number} x @param {number} y */
function cellOf(x, y) {
  return Math.floor(x / CELL) * 32768 + Math.floor(y / CELL);
}

/** A frame's round marks by the cells near their centres, or their corners.
 * @param {Frame} frame @param {boolean} isCorner */
function gridOf(frame, isCorner) {
  const known = frame.grids[Number(isCorner)];
  if (known) return known;
  /** @type {Map<number, Mark[]>} */
  const grid = frame.grids[Number(isCorner)] = new Map();
  for (const mark of frame.round) {
    const [x, y] = isCorner ? [mark.x - mark.rx, mark.y - mark.ry] : [mark.x, mark.y];
    for (const dx of [-REACH, REACH]) {
      for (const dy of [-REACH, REACH]) {
        const cell = grid.get(cellOf(x + dx, y + dy));
        if (!cell) grid.set(cellOf(x + dx, y + dy), [mark]);
        else if (cell.at(-1) !== mark) cell.push(mark);
      }
    }
  }
  return grid;
}

/** @param {Claim} claim @param {Frame} [frame] @returns {Sample} */
function sampleOf(claim, frame) {
  return frame?.samples.get(claim.group) ?? new Map();
}

/** In pixels. @param {Claim} claim @param {number[]} row */
function placeIn({ view, x, y }, row) {
  return { x: view.ox + view.sx * row[x], y: view.oy + view.sy * row[y] };
}

/** The free marks at the place that some numbers give.
 * @param {Claim} claim @param {number[] | undefined} row @param {Frame} frame */
function marksAt(claim, row, frame) {
  if (!row) return [];
  const { isCorner } = claim;
  const { x, y } = placeIn(claim, row);
  return (gridOf(frame, isCorner).get(cellOf(x, y)) ?? []).filter(mark =>
    mark.kind === claim.shape && (!mark.owner || mark.owner.claim === claim) &&
    Math.abs(mark.x - (isCorner ? mark.rx : 0) - x) <= REACH &&
    Math.abs(mark.y - (isCorner ? mark.ry : 0) - y) <= REACH);
}

/** A member's marks. Many programs draw first and move afterwards, so both ends of the frame are
 * tried, and first the one that last held a moving mark.
 * @param {Claim} claim @param {object} key @param {Frame} frame */
function marksOf(claim, key, frame) {
  const [likely, other] = claim.drawsFirst ? [frame.before, frame] : [frame, frame.before];
  const marks = marksAt(claim, sampleOf(claim, likely).get(key), frame);
  if (marks.length > 0) return marks;
  const others = marksAt(claim, sampleOf(claim, other).get(key), frame);
  if (others.some(mark => mark.isFresh)) claim.drawsFirst = !claim.drawsFirst;
  return others;
}

/** The marks of a member that was drawn in the middle of its move, as when others then shoved it.
 * @param {Claim} claim @param {object} key @param {Frame} frame */
function marksOnTheWay(claim, key, frame) {
  const [from, to] = [frame.before, frame].map(each => sampleOf(claim, each).get(key));
  if (!from || !to || claim.isCorner) return [];
  const [start, end] = [placeIn(claim, from), placeIn(claim, to)];
  const way = Math.hypot(end.x - start.x, end.y - start.y);
  const size = claim.owners.get(key)?.radius;
  return way > 0 ? frame.round.filter(mark =>
    !mark.owner && mark.isFresh && isWithin(mark, end, way + mark.rx / 2) &&
    (mark.rx === size || ownRadius(claim, to, mark.rx) > 0)).slice(0, 1) : [];
}

/** Of several marks in one place, the ball itself and not its glow or its label.
 * @param {Claim} claim @param {number[]} row @param {Mark[]} marks */
function bodyMark(claim, row, marks) {
  if (marks.length === 1) return marks[0];
  const merit = (/** @type {Mark} */ mark) =>
    [Number(ownRadius(claim, row, mark.rx) > 0), Number(mark.ink.alpha > 0.5), mark.rx];
  return marks.sort((first, second) => compareMerits(merit(first), merit(second)))[0];
}

/** Stands in for the mark of an unseen ball. @param {Claim} claim @param {number[]} row */
function supposedMark(claim, row) {
  const [size] = sizeFields(claim);
  const isDiameter = /diam|width/i.test(claim.group.fields[size]);
  const rx = (isDiameter ? row[size] / 2 : row[size]) || SUPPOSED_RADIUS;
  return /** @type {Mark} */ (
    { x: row[claim.x], y: row[claim.y], rx, ink: PLAIN_INK, isFresh: true, canvas: mainCanvas() });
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
  const near = (frame.before?.round ?? []).filter(mark =>
    isWithin(ball, mark, ball.radius + mark.rx + speed) &&
    mark.owner && mark.owner !== ball && !isFollower(mark.owner));
  const other = near[0]?.owner;
  if (!other || other.moves > 0 || near.some(mark => mark.owner !== other)) return;
  const [awayX, awayY] = [ball.x - other.x, ball.y - other.y];
  const isHeadOn = awayX * pushX + awayY * pushY > HEAD_ON * push * Math.hypot(awayX, awayY);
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

/** Gives a claim's members their marks in one frame. @param {Claim} claim @param {Frame} frame */
function observe(claim, frame) {
  const known = frame.looks.size;
  if (isOfDrawing(claim)) {
    for (const [key, mark] of sampleDrawing(frame)) recordMark(claim, key, mark, frame);
  } else if (claim.shape === 'unseen') {
    for (const [key, row] of sampleOf(claim, frame)) {
      recordMark(claim, key, supposedMark(claim, row), frame);
    }
  } else {
    const missed = takeOwnMarks(claim, [...sampleOf(claim, frame)], marksOf, frame);
    takeOwnMarks(claim, missed.slice(0, MOST_SHOVED), marksOnTheWay, frame);
  }
  claim.count = frame.looks.size - known || claim.count;
}
