// Finds who owns the round marks: which two numbers of which group are their centres.
'use strict';

/**
 * @typedef {object} Claim
 * @property {Group} group
 * @property {number} x the indices of two fields
 * @property {number} y
 * @property {View} view
 * @property {Mark['kind']} shape
 * @property {boolean} isCorner the fields give the top left of a mark, not its centre
 * @property {boolean} drawsFirst
 * @property {WeakMap<object, Owner>} owners by their keys
 * @property {number} count of its members that were last seen drawn
 * @property {number} moves
 * @property {Set<number>} movingRadii
 * @property {Owner[]} struck those that a ball has bounced off while they had never moved
 * @property {HTMLCanvasElement} [canvas]
 */

const REACH = 1.1; // pixels between a number and its mark, since many programs round
const CELL = 4;
const SEARCH_FRAMES = 3; // enough to see two moves
const LONGEST_REST = 240; // frames between searches that find nothing
const MEMBERS_TRIED = 24; // for a first match, before all are compared
const MARKS_TRIED = 200; // to find a scale
const MOST_VIEWS = 4;
const PIXELS = { sx: 1, sy: 1, ox: 0, oy: 0 };

const VELOCITY_NAME = /vel|speed|spd|direction|(^|[._]|ball)(v|d|dir)_?[xy]\d*$|(^|\.)v\.|[xy]_?v$/i;
const STALE_NAME = /prev|old|last|next|start|init|orig|target|base|min|max/i;

/** @type {Group} */
const DRAWN_GROUP = { name: 'drawing', kind: 'drawn', members: () => [], routes: [['x'], ['y']],
  fields: ['x', 'y'], type: '', keys: [] };

/** @type {Claim[]} In the order in which they take their marks. */
const claims = [];

const search = {
  /** @type {Group[]} */
  groups: [],
  /** @type {Frame[]} */
  frames: [],
  isDue: true,
  notBefore: 0,
  rest: 1,
  mostStrays: 0,
};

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

/** The pairs of fields whose names differ as x does from y. @param {Group} group */
function twinFields({ fields }) {
  const twins = /** @type {Record<string, string>} */ ({ x: 'y', X: 'Y', 0: '1', left: 'top' });
  return fields.flatMap((field, x) => [...field.matchAll(/[xX0]|left/g)]
    .map(({ 0: part, index = 0 }) =>
      [x, fields.indexOf(field.slice(0, index) + twins[part] + field.slice(index + part.length))])
    .filter(([, y]) => y >= 0));
}

/** The pairs that may be a position: twins, or failing those, neighbours. @param {Group} group */
function positionFields(group) {
  const twins = twinFields(group).filter(([x]) => !VELOCITY_NAME.test(group.fields[x]));
  const hasPlainNames = twins.some(([x]) => /x/i.test(group.fields[x]));
  return hasPlainNames ? twins : [...twins, ...group.fields.slice(1).map((_, x) => [x, x + 1])];
}

/**
 * @param {Group} group @param {number[]} fields @param {View} view @param {Mark['kind']} shape
 * @returns {Claim}
 */
function makeClaim(group, [x, y], view, shape, isCorner = false) {
  return { group, x, y, view, shape, isCorner, drawsFirst: false, owners: new WeakMap(), count: 0,
    moves: 0, movingRadii: new Set(), struck: [] };
}

/** How well a claim fits the search's last two frames, as numbers to compare in turn.
 * @param {Claim} claim */
function meritOf(claim) {
  const { group } = claim;
  const [, middle, last] = search.frames;
  const fits = (/** @type {object} */ key) =>
    marksOf(claim, key, last).length > 0 && marksOf(claim, key, middle).length > 0;
  const stride = Math.ceil(group.keys.length / MEMBERS_TRIED);
  if (!group.keys.some((key, i) => (i % stride === 0 || i < MEMBERS_TRIED) && fits(key))) return [];
  const marks = new Set(group.keys.filter(fits).map(key => marksOf(claim, key, last)[0]));
  const field = group.fields[claim.x];
  return [
    [...marks].filter(mark => mark.isFresh).length,
    Number(group.fields.some(name => VELOCITY_NAME.test(name))),
    marks.size,
    Number(group.kind === 'list'),
    rankOf(claim),
    -Number(STALE_NAME.test(field)),
    -Number(claim.isCorner),
    -group.routes[claim.x].length,
    -field.length,
  ];
}

/** @param {number[]} first @param {number[]} second */
function compareMerits(first, second) {
  return first.map((value, i) => second[i] - value).find(difference => difference !== 0) ?? 0;
}

/** The transforms that the page draws under. Where it moves the origin to each thing that it draws,
 * only the scale counts. @param {Mark[]} marks */
function drawnViews(marks) {
  const views = marks.map(({ x, y, rx, matrix: { a, b, d, e, f } }) => {
    const isOwn = b !== 0 || isWithin({ x, y }, { x: e, y: f }, 1.5 * rx);
    return isOwn ? { ...PIXELS, sx: Math.hypot(a, b), sy: Math.hypot(a, b) }
      : { sx: a, sy: d, ox: e, oy: f };
  });
  const all = [...claims.map(claim => claim.view), ...views.slice(-1), PIXELS, ...views];
  const distinct = new Map(all.map(view => [Object.values(view).join(), view]));
  return [...distinct.values()].slice(0, MOST_VIEWS);
}

/**
 * The claims of a page that scales its numbers itself, as from metres. A member's move must be that
 * of some mark, times a scale.
 * @param {Group} group @param {number[]} fields
 */
function scaledClaims(group, [x, y]) {
  const [, middle, last] = search.frames;
  const moved = last.round.map((mark, i) => [middle.round[i], mark])
    .filter(([old, mark]) => old?.isFresh && mark.isFresh && !mark.owner).slice(0, MARKS_TRIED);
  return [middle, last].flatMap(frame => {
    const rows = [...frame.samples.get(group) ?? []]
      .map(([key, row]) => [frame.before?.samples.get(group)?.get(key) ?? row, row]);
    const [from, to] = rows.find(([a, b]) => a[x] !== b[x] && a[y] !== b[y]) ??
      rows.find(([a, b]) => a[x] !== b[x] || a[y] !== b[y]) ?? [];
    return (from ? moved : []).flatMap(([old, mark]) => {
      const [dx, dy] = [to[x] - from[x], to[y] - from[y]];
      const sx = Number((Math.hypot(mark.x - old.x, mark.y - old.y) / Math.hypot(dx, dy))
        .toPrecision(12));
      const sy = (mark.y - old.y) * dy < 0 ? -sx : sx;
      if (!(sx > 0 && Math.abs(mark.x - old.x - sx * dx) < 1e-6)) return [];
      const [ox, oy] = [mark.x - sx * to[x], mark.y - sy * to[y]].map(o => Number(o.toFixed(6)));
      return [makeClaim(group, [x, y], { sx, sy, ox, oy }, mark.kind)];
    });
  });
}

/** Takes the best of some claims first, and then each that still has marks of its own.
 * @param {Claim[]} candidates */
function acceptClaims(candidates) {
  const ranked = candidates.map(claim => ({ claim, merit: meritOf(claim) }))
    .filter(({ merit }) => merit.length > 0)
    .sort((first, second) => compareMerits(first.merit, second.merit));
  for (const { claim } of ranked) {
    if (isRepeat(claim) || meritOf(claim).length === 0) continue;
    // Loose variables can be read as one ball only: of several, no one knows whose speed is whose.
    if (claim.group.kind !== 'scope' || strayCircles(search.frames[2]).length <= 1) accept(claim);
  }
}

/** Whether the same things have an owner already, and something else is drawn beside them.
 * @param {Claim} claim */
function isRepeat(claim) {
  const { kind, keys } = claim.group;
  return claims.filter(old => old.shape === claim.shape).some(old => {
    const isShared = keys.some(key => old.owners.has(key));
    if (claimName(old) !== claimName(claim)) return kind === 'lone' && isShared;
    const isDrawn = [...search.frames[2].looks.keys()].some(owner => owner.claim === old);
    return isShared ? isDrawn || isMoving(old) : isDrawn && kind !== 'list';
  });
}

/** @param {Claim} claim */
function accept(claim) {
  claims.push(claim);
  for (const frame of search.frames) observe(claim, frame);
}

/** @param {Mark[]} marks @param {View[]} views */
function plainClaims(marks, views) {
  const shapes = [...new Set(marks.map(mark => mark.kind))];
  return search.groups.flatMap(group => positionFields(group).flatMap(fields =>
    views.flatMap(view => shapes.flatMap(shape =>
      [false, true].map(isCorner => makeClaim(group, fields, view, shape, isCorner))))));
}

/** @param {Frame} frame */
function endSearch(frame) {
  const known = claims.length;
  const free = frame.round.filter(mark => !mark.owner);
  acceptClaims(plainClaims(free, drawnViews(free)));
  const unscaled = claims.length;
  if (straysOf(frame).length > 0) {
    acceptClaims(search.groups.flatMap(group =>
      positionFields(group).flatMap(fields => scaledClaims(group, fields))
        .filter(claim => 2 * meritOf(claim)[2] > group.keys.length)));
    acceptClaims(plainClaims(free, claims.slice(unscaled).map(claim => claim.view)));
  }
  search.rest = claims.length > known ? 1 : Math.min(2 * search.rest, LONGEST_REST);
  if (strayCircles(frame).length > 0 && !claims.some(isOfDrawing)) {
    accept(makeClaim(DRAWN_GROUP, [0, 1], PIXELS, 'circle'));
  }
  if (chosenName && !claims.some(isChosen)) claimByName();
  search.notBefore = frame.number + search.rest;
  search.groups = [];
  search.frames = [];
}

/** The user's choice is taken at its word, even if nothing is drawn where it says. */
function claimByName() {
  const group = search.groups.find(({ name }) => isChosenName(name));
  const fields = group && twinFields(group).find(([x]) => !VELOCITY_NAME.test(group.fields[x]));
  if (group && fields) accept(makeClaim(group, fields, PIXELS, 'line'));
}

/** The round marks that have moved or appeared, and that no owner accounts for.
 * @param {Frame} frame */
function straysOf(frame) {
  const strays = frame.round.filter(mark => mark.isFresh && !mark.owner);
  const moving = strays.length > 0 ? frame.round.filter(mark => mark.isFresh && mark.owner) : [];
  return strays.filter(mark => !isAttached(mark, moving));
}

/** One circle for each stray thing, which may be drawn as several. @param {Frame} frame */
function strayCircles(frame) {
  return outermost(straysOf(frame).filter(mark => mark.kind === 'circle'));
}

/** Leaves out what is drawn on the circle before it, such as a shine. @param {Mark[]} circles */
function outermost(circles) {
  /** @type {Mark[]} */
  const kept = [];
  for (const mark of circles) {
    const { x, y, rx } = kept.at(-1) ?? { x: NaN, y: NaN, rx: NaN };
    if (!(Math.hypot(mark.x - x, mark.y - y) + mark.rx < rx + REACH)) kept.push(mark);
  }
  return kept;
}

/** @param {Claim} claim */
function isOfDrawing(claim) {
  return claim.group === DRAWN_GROUP;
}

/**
 * The last resort, for balls in private fields or in a closure each: the circles that nobody owns
 * are the members. They keep their places in the order of drawing, unless their number changes.
 * @param {Frame} frame @returns {Map<object, Mark>}
 */
function sampleDrawing(frame) {
  const owned = frame.round.filter(mark => mark.owner && mark.isFresh);
  const circles = outermost(frame.round.filter(mark => mark.kind === 'circle' && !mark.owner))
    .filter(mark => !isAttached(mark, owned));
  const earlier = [...frame.before?.samples.get(DRAWN_GROUP) ?? []];
  const isSameCount = earlier.length === circles.length;
  const marks = new Map(circles.map((mark, index) => {
    if (isSameCount) return [earlier[index][0], mark];
    const gaps = earlier.map(([, [x, y]]) => Math.hypot(mark.x - x, mark.y - y));
    const least = Math.min(...gaps);
    return [least < 2 * mark.rx ? earlier.splice(gaps.indexOf(least), 1)[0][0] : {}, mark];
  }));
  frame.samples.set(DRAWN_GROUP, new Map([...marks].map(([key, { x, y }]) => [key, [x, y]])));
  return marks;
}

/** Whether a mark is part of a ball, such as its shine or shadow.
 * @param {Mark} mark @param {Mark[]} balls */
function isAttached(mark, balls) {
  return balls.some(ball => isWithin(mark, ball, 1.2 * ball.rx));
}

/** @param {Point} first @param {Point} second @param {number} distance */
function isWithin(first, second, distance) {
  return (first.x - second.x) ** 2 + (first.y - second.y) ** 2 < distance ** 2;
}

/** A search is costly, so there is one only for marks that nobody owns. @param {Frame} frame */
function planSearch(frame) {
  const strays = straysOf(frame);
  const isWanted = strays.length > 0 || (chosenName && !claims.some(isChosen));
  if (!isWanted || (frame.number < search.notBefore && strays.length <= 2 * search.mostStrays)) {
    return;
  }
  search.mostStrays = Math.max(search.mostStrays, strays.length);
  search.isDue = true;
  drawing.pauseAt = (strays.find(mark => mark.kind === 'circle') ?? strays[0])?.order ?? 0;
}

/** Gives a new frame's round marks to their owners. @param {Frame} frame */
function matchFrame(frame) {
  if (search.isDue && (frame.round.length > 0 || chosenName)) {
    search.groups = findGroups();
    search.isDue = false;
    search.frames = [frame];
  } else if (search.frames.length > 0) {
    search.frames.push(frame);
  }
  const groups = new Set([...claims.map(claim => claim.group), ...search.groups]);
  for (const group of groups) takeSample(group, frame);
  claims.sort((first, second) => Number(isOfDrawing(first)) - Number(isOfDrawing(second)));
  for (const claim of claims) observe(claim, frame);
  if (search.frames.length === SEARCH_FRAMES) endSearch(frame);
  if (search.frames.length === 0 && !search.isDue) planSearch(frame);
}
