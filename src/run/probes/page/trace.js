// Writes the trace: the #balls line, and one line of JSON for each frame.
//
// The trace has the page's own units, which are not always pixels. world.js adds the #world lines.
'use strict';

// A note names a rejected candidate after its members have made this many moves each.
const MOVES_BEFORE_NOTE = 30;

/** What the trace has said so far. */
const written = {
  /** @type {Candidate[]} The chosen candidates. This is empty until the first ball is written. */
  candidates: [],
  lastId: -1,
  /** @type {View} The view of the first ball. It gives the units of the whole trace. */
  view: PIXELS,
};

/** Turns points from pixels into the trace's units. @param {number[]} points */
function inTraceUnits(points) {
  const { sx, sy, ox, oy } = written.view;
  return points.map((value, i) => rounded(i % 2 === 0 ? (value - ox) / sx : (value - oy) / sy));
}

/** Removes the rounding error of a change of units. @param {number} value */
function rounded(value) {
  return Number.isInteger(value) ? value : Number(value.toPrecision(10));
}

/** Returns a ball's centre and radius, in its own units. @param {Ball} ball @param {Frame} frame */
function circleOf({ track, fields }, frame) {
  const { candidate } = track;
  const { view } = candidate;
  const shape = frame.bodies.get(track);
  const drawnRadius = shape?.r ?? track.r;
  const r = ownRadius(candidate, fields, drawnRadius) ?? rounded(drawnRadius / Math.abs(view.sx));
  let [x, y] = [fields[candidate.x], fields[candidate.y]];
  if (candidate.byCorner) {
    const { rx, ry } = shape ?? frame.after?.bodies.get(track) ?? { rx: r, ry: r };
    const [halfWidth, halfHeight] = rx === ry ? [r, r] : [rx / view.sx, ry / Math.abs(view.sy)];
    [x, y] = [x + halfWidth, y + halfHeight * Math.sign(view.sy)];
  }
  return { x, y, r };
}

/** Returns one ball as the trace prints it. @param {Ball} ball @param {Frame} frame */
function ballRecord(ball, frame) {
  const { track, fields } = ball;
  const { candidate } = track;
  const { view } = candidate;
  const shape = frame.bodies.get(track);
  const circle = circleOf(ball, frame);
  let { x, y } = circle;
  if (view !== written.view && `${Object.values(view)}` !== `${Object.values(written.view)}`) {
    [x, y] = inTraceUnits([view.ox + view.sx * x, view.oy + view.sy * y]);
  }
  track.id ??= ++written.lastId;
  track.writtenColor = shape?.ink.color || track.writtenColor || track.color;
  const r = circle.r * Math.abs(view.sx / written.view.sx);
  let text = `{"id":${track.id},"x":${x},"y":${y},"r":${r}`;
  if (track.writtenColor) text += `,"color":"${track.writtenColor}"`;
  for (const { index, key } of printedFields(candidate)) {
    if (typeof fields[index] === 'number') text += key + fields[index];
  }
  return `${text}}`;
}

/** @param {Candidate[]} chosen */
function namesOf(chosen) {
  return [...new Set(chosen.map(nameOf))];
}

/** @param {string} names @param {Ball} ball */
function writeBallsLine(names, { track: { candidate, r: drawnRadius }, fields }) {
  const { fieldNames } = candidate.group;
  const r = ownRadius(candidate, fields, drawnRadius);
  const size = sizeFields(candidate).find(index => fields[index] === r || fields[index] / 2 === r);
  const parts = { in: names, x: fieldNames[candidate.x], y: fieldNames[candidate.y],
    r: fieldNames[size ?? -1] };
  const words = Object.entries(parts).filter(([, value]) => value)
    .map(([key, value]) => `${key}=${value.replace(/\s/g, '_')}`);
  output.trace += `#balls ${words.join(' ')}\n`;
}

/** Says which variables hold the balls. Adds a note if the choice changes or is unsure.
 * @param {Candidate[]} chosen @param {Ball} firstBall @param {Frame} frame */
function writeChoice(chosen, firstBall, frame) {
  const names = namesOf(chosen);
  const first = firstBall.track.candidate;
  if (written.candidates.length === 0) {
    writeBallsLine(names.join('+'), firstBall);
    written.view = first.view;
  } else if (`${[...names].sort()}` !== `${namesOf(written.candidates).sort()}`) {
    noteNewChoice(frame.number, names.join('+'));
  }
  written.candidates = chosen;
  const { fieldNames } = first.group;
  if (isFromDrawing(first)) noteBallsFromDrawing();
  else if (first.shapeKind === 'none') noteBallsNotDrawn(fieldNames[first.x], fieldNames[first.y]);
  for (const other of requestedNames.length > 0 ? [] : candidates) {
    const movesOften = other.moves > MOVES_BEFORE_NOTE * other.count;
    if (movesOften && !names.includes(nameOf(other))) noteRejected(nameOf(other));
  }
}

/** @param {Frame} frame */
function writeFrame(frame) {
  const chosen = staging.hasBegun ? written.candidates : chooseBalls(frame);
  const balls = chosen.flatMap(candidate => ballsIn(candidate, frame));
  if (`${namesOf(chosen)}` !== `${namesOf(written.candidates)}`) world.decisions.clear();
  if (balls.length > 0) writeChoice(chosen, balls[0], frame);
  writeWorld(frame, balls);
  const records = balls.map(ball => ballRecord(ball, frame));
  output.trace += `{"frame":${frame.number},"balls":[${records.join()}]}\n`;
}
