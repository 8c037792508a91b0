// Writes frames as a trace: their balls, and the rest of their marks as the world.
'use strict';

const MOST_THINGS = 5000;
const FAINTEST = 0.5; // the least opacity of something that a ball may hit
const SHORTEST_MOVING_LINE = 30; // pixels; less is an arrowhead or a spark
const MOST_MOVING_PEGS = 4; // of one group, such as two mallets; more are particles
const LARGEST_CURSOR = 12; // pixels of radius; more is a mallet
const MOST_SPOTS = 12; // round marks that are drawn on one ball
const PLACES_KEPT = 200000;
const HOLLOW_NAME = /pocket|hole|goal|stars?\b|trail|shadow/i;

const written = {
  world: '',
  /** @type {Claim[]} */
  claims: [],
  lastId: -1,
  view: PIXELS,
  /** @type {Set<number>} Where balls have been, which is where their trails are drawn. */
  places: new Set(),
};

/** The canvas with the balls, or else the largest. */
function mainCanvas() {
  const area = (/** @type {HTMLCanvasElement} */ canvas) => canvas.width * canvas.height;
  const canvases =
    drawing.shown.size > 0 ? drawing.shown.keys() : document.querySelectorAll('canvas');
  const own = written.claims[0]?.canvas;
  return own?.isConnected ? own : [...canvases].sort((a, b) => area(b) - area(a)).at(0);
}

/** @param {number} x @param {number} y */
function placeOf(x, y) {
  return Math.round(x * 256) * 2 ** 24 + Math.round(y * 256);
}

/** From pixels to the trace's coordinates, without the rounding error. @param {number[]} points */
function inWorld(points) {
  const { sx, sy, ox, oy } = written.view;
  return points.map((value, i) => tidy(i % 2 === 0 ? (value - ox) / sx : (value - oy) / sy));
}

/** @param {number} value */
function tidy(value) {
  return Number.isInteger(value) ? value : Number(value.toPrecision(10));
}

/** The corners with the least and the greatest coordinates. @param {number[]} corners */
function boundsInWorld(corners) {
  const [x0, y0, x1, y1] = inWorld(corners);
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

/** @param {number[]} points */
function segmentLines(points) {
  const ends = inWorld(points);
  return ends.flatMap((x, i) => (i % 2 === 0 && i + 3 < ends.length &&
    (x !== ends[i + 2] || ends[i + 1] !== ends[i + 3])
    ? [`segment ${ends.slice(i, i + 4).join(' ')}`] : []));
}

/** A shape that has a ball well inside it is a table or a ring, not a solid.
 * @param {Mark} mark @param {Mark[]} balls */
function thingLines(mark, balls) {
  const { kind, x, y, rx, ry, points } = mark;
  if (points.length > 0) return segmentLines(points);
  const holdsBall = balls.some(ball => Math.min(rx, ry) > 3 * ball.rx && (kind === 'circle'
    ? isWithin(ball, mark, rx)
    : Math.abs(ball.x - x) < rx && Math.abs(ball.y - y) < ry));
  if (kind === 'circle') {
    const radius = tidy(rx / Math.abs(written.view.sx));
    return holdsBall ? [] : [`peg ${inWorld([x, y]).join(' ')} ${radius}`];
  }
  if (holdsBall) return segmentLines(boxPoints(x - rx, y - ry, 2 * rx, 2 * ry));
  const [x0, y0, x1, y1] = boundsInWorld([x - rx, y - ry, x + rx, y + ry]);
  return [`rect ${x0} ${y0} ${tidy(x1 - x0)} ${tidy(y1 - y0)}`];
}

/** Whether a line is a wall, and no aim, arrow or trail.
 * @param {Mark} line @param {Mark[]} balls @param {Frame} frame */
function isSolidLine({ points, rx, ry, isFresh, lasts }, balls, { mouse }) {
  const isMoving = isFresh && !lasts;
  const isShort = 2 * Math.hypot(rx, ry) < SHORTEST_MOVING_LINE;
  if (isMoving && isShort) return false;
  return [points.slice(0, 2), points.slice(-2)].every(([x, y]) =>
    !isWithin({ x, y }, mouse, REACH) &&
    !((isMoving || isShort) && written.places.has(placeOf(x, y))) &&
    !balls.some(ball => isWithin({ x, y }, ball, isMoving ? 1.2 * ball.rx : REACH)));
}

/** Whether a circle or box is a solid, and no trail, spark, cursor or part of a ball.
 * @param {Mark} mark @param {Mark[]} balls @param {Frame} frame */
function isSolidShape(mark, balls, { mouse }) {
  const size = Math.max(mark.rx, mark.ry);
  if (size <= 1 || mark.rx * mark.ry === 0 || coversCanvas(mark)) return false;
  const isMoving = mark.isFresh && !mark.lasts;
  const isPartOf = (/** @type {Mark} */ ball) => {
    const isDrawnWith = mark.order >= ball.order - 1 && mark.order <= ball.order + MOST_SPOTS;
    return size < 1.5 * ball.rx && isWithin(mark, ball, ball.rx) && (isMoving || isDrawnWith);
  };
  if (mark.owner ? HOLLOW_NAME.test(claimName(mark.owner.claim)) : balls.some(isPartOf)) {
    return false;
  }
  if (!isRound(mark)) return true;
  if (isWithin(mark, { x: mouse.x || 0, y: mouse.y || 0 }, REACH)) return size > LARGEST_CURSOR;
  if (isFollower(mark.owner)) return false;
  if (mark.owner?.moves) return mark.owner.claim.count <= MOST_MOVING_PEGS;
  return !isMoving && !written.places.has(placeOf(mark.x, mark.y));
}

/** @param {Mark} mark @param {Mark[]} balls @param {Frame} frame */
function isSolid(mark, balls, frame) {
  if (mark.ink.alpha < FAINTEST || !Number.isFinite(mark.x + mark.y + mark.rx)) return false;
  return (mark.kind === 'line' ? isSolidLine : isSolidShape)(mark, balls, frame);
}

/** @param {Frame} frame @param {Ball[]} balls */
function writeWorld(frame, balls) {
  const canvas = mainCanvas();
  if (!canvas || canvas.width * canvas.height === 0) return;
  const owners = new Set(balls.map(ball => ball.owner));
  const ballMarks = balls.flatMap(ball => frame.looks.get(ball.owner) ?? []);
  if (written.places.size > PLACES_KEPT) written.places.clear();
  for (const { x, y } of ballMarks) written.places.add(placeOf(x, y));
  const things = frame.marks
    .filter(mark => areLayers(mark.canvas, canvas))
    .filter(mark => !(mark.owner && owners.has(mark.owner)) && isSolid(mark, ballMarks, frame))
    .flatMap(mark => thingLines(mark, ballMarks));
  const [x0, y0, x1, y1] = boundsInWorld([0, 0, canvas.width, canvas.height]);
  const world = [
    x0 === 0 && y0 === 0 ? `size ${x1} ${y1}` : `box ${x0} ${y0} ${x1} ${y1}`,
    ...(written.view.sy < 0 ? ['y-axis up'] : []),
    ...[...new Set(things)].slice(0, MOST_THINGS),
  ].map(line => `#world ${line}\n`).join('');
  if (world !== written.world) output.trace += written.world = world;
}

/** @param {Ball} ball @param {Frame} frame */
function ballText({ owner, row }, frame) {
  const { claim } = owner;
  const { view } = claim;
  const mark = frame.looks.get(owner);
  const drawn = mark?.rx ?? owner.radius;
  const radius = ownRadius(claim, row, drawn) ?? tidy(drawn / Math.abs(view.sx));
  const shift = claim.isCorner ? radius : 0;
  let [x, y] = [row[claim.x] + shift, row[claim.y] + shift * Math.sign(view.sy)];
  const scale = Math.abs(view.sx / written.view.sx);
  if (`${Object.values(view)}` !== `${Object.values(written.view)}`) {
    [x, y] = inWorld([view.ox + view.sx * x, view.oy + view.sy * y]);
  }
  owner.id ??= ++written.lastId;
  owner.color = mark?.ink.color || owner.color || frame.after?.looks.get(owner)?.ink.color || '';
  let text = `{"id":${owner.id},"x":${x},"y":${y},"r":${radius * scale}`;
  if (owner.color) text += `,"color":"${owner.color}"`;
  for (const { index, label } of printedFields(claim)) {
    if (typeof row[index] === 'number') text += label + row[index];
  }
  return `${text}}`;
}

/** @param {Claim[]} chosen */
function namesOf(chosen) {
  return [...new Set(chosen.map(claimName))].join('+');
}

/** Says what is taken for the balls, and what else might have been.
 * @param {Claim[]} chosen @param {Ball} first @param {Frame} frame */
function writeChoice(chosen, { owner, row }, frame) {
  const names = namesOf(chosen);
  if (written.claims.length === 0) {
    const { group, x, y } = owner.claim;
    const radius = ownRadius(owner.claim, row, owner.radius);
    const size = sizeFields(owner.claim).find(i => row[i] === radius || row[i] === 2 * radius);
    const parts = { in: names, x: group.fields[x], y: group.fields[y], r: group.fields[size ?? -1] };
    const words = Object.entries(parts).filter(([, value]) => value)
      .map(([key, value]) => `${key}=${value.replace(/\s/g, '_')}`);
    output.trace += `#balls ${words.join(' ')}\n`;
    written.view = owner.claim.view;
    if (isOfDrawing(owner.claim)) {
      note('no variable was found for the balls, so they are the circles as drawn, with no ' +
        'velocities or masses');
    }
  } else if (names !== namesOf(written.claims)) {
    note(`from frame ${frame.number}, the balls are in ${names}`);
  }
  written.claims = chosen;
}

/** @param {Frame} frame */
function writeFrame(frame) {
  const chosen = ballClaims(frame);
  const balls = chosen.flatMap(claim => ballsOf(claim, frame));
  if (balls.length > 0) writeChoice(chosen, balls[0], frame);
  for (const claim of chosenName ? [] : claims) {
    const isRestless = claim.moves > HELD_FRAMES * claim.count / 2 && rankOf(claim) >= 0;
    if (!isRestless || chosen.includes(claim)) continue;
    note(`${claimName(claim)} moves too, but is not taken for balls; see --balls-in`);
  }
  writeWorld(frame, balls);
  const texts = balls.map(ball => ballText(ball, frame));
  output.trace += `{"frame":${frame.number},"balls":[${texts.join()}]}\n`;
}
