// Records the values that the page calculates in one frame, for the command "record".
//
// carom adds calls to the page's scripts, and this file defines the functions that they call.
// docs/probes.md describes the lines that it writes.
'use strict';

/** An object, with its parts as they were at one moment. A large object has no parts here.
 * @typedef {{value: object, parts: [string, unknown][]}} Snapshot */

const recording = {
  /** @type {number[]} The balls to record in the next frame. */
  wantedIds: [],
  /** carom_on is also false while the probe itself reads the page's values. */
  switch: /** @type {{carom_on: boolean}} */ (/** @type {unknown} */ (window)),
  /** @type {[string, number, any][]} Each event has a kind, a site and a value. */
  log: [],
  /** @type {number[]} The indices of the events that change a ball, or are errors. */
  changes: [],
  /** @type {[any, string[]][]} For each watched field, an object and the path from there. */
  watched: [],
  /** @type {unknown[]} The latest values of the watched fields. */
  numbers: [],
  /** @type {Map<object, number>} */
  ids: new Map(),
};

/** Returns the keys of the parts to record, or none if the value is large. @param {any} value */
function recordedKeys(value) {
  const length = itemsOf(value)?.length ?? 0;
  if (length > MAX_RECORDED_PARTS) return [];
  if (length === 0 && 'x' in value && isVector(value)) return ['x', 'y'];
  const keys = [];
  for (const key of Object.keys(value)) {
    const type = key === 'p5' ? '' : typeof value[key];
    if ((type === 'number' || type === 'object') && keys.push(key) > MAX_RECORDED_PARTS) return [];
  }
  return keys;
}

/** @param {any} value @returns {unknown} */
function snapshot(value, depth = 0) {
  if (!isData(value)) return value;
  const keys = depth === 2 ? [] : recordedKeys(value);
  return { value, parts: keys.map(key => [key, snapshot(value[key], depth + 1)]) };
}

function readWatched() {
  const { watched, numbers } = recording;
  if (watched.every(([start, path], i) => Object.is(followPath(start, path), numbers[i]))) return;
  recording.numbers = watched.map(([start, path]) => followPath(start, path));
  recording.changes.push(recording.log.length);
  recording.log.push(['fields', 0, recording.numbers]);
}

/** Returns the function that the page calls for one kind of event. @param {string} kind */
function eventLogger(kind) {
  return (/** @type {number} */ site, /** @type {unknown} */ value) => {
    if (recording.switch.carom_on) {
      recording.switch.carom_on = false; // A getter of the page must not be recorded now.
      recording.log.push([kind, site, attempt(() => snapshot(value))]);
      if (kind === 'end') readWatched();
      recording.switch.carom_on = recording.log.length <= MAX_EVENTS;
    }
    return kind === 'begin' ? site : value;
  };
}

function installRecording() {
  Object.defineProperty(window, 'carom_on', { value: false, writable: true });
  for (const kind of ['begin', 'value', 'end']) {
    Object.defineProperty(window, `carom_${kind}`, { value: eventLogger(kind) });
  }
}

/** @param {object} object */
function recordedId(object) {
  if (!recording.ids.has(object)) recording.ids.set(object, recording.ids.size + 1);
  return recording.ids.get(object);
}

/** Returns a value of the log in the form that carom reads. @param {any} value
 * @returns {string} */
function recordedText(value) {
  if (value === undefined || value === null) return 'none';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (!isData(value) || !value.parts) return '?';
  const { parts } = /** @type {Snapshot} */ (value);
  const texts = parts.filter(([name]) => /^\w+$/.test(name))
    .map(([name, part]) => ` ${name} ${recordedText(part)}`);
  return `@${recordedId(value.value)} {${texts.join('')} }`;
}

/** Starts to watch the fields of a ball, and tells carom where the page keeps them.
 * @param {number} order @param {Ball} ball @param {number} index @param {Frame} frame */
function watchBall(order, ball, index, frame) {
  const { fields, track: { candidate } } = ball;
  const centre = circleOf(ball, frame);
  const members = readMembers(candidate.group);
  const position = [
    { index: candidate.x, name: 'x', offset: centre.x - fields[candidate.x] },
    { index: candidate.y, name: 'y', offset: centre.y - fields[candidate.y] },
  ];
  const others = printedFields(candidate).map(field => ({ ...field, offset: 0 }));
  for (const { index: field, name, offset } of [...position, ...others]) {
    const [start, path] = placeOf(candidate.group, members, index, field);
    const keys = path.map(key => key.replace(/\s/g, '_')).join(' ');
    output.trace += `#code field ${order} ${name} ${offset || 0} ${recordedId(start)} ${keys}\n`;
    recording.watched.push([start, path]);
  }
}

/** Starts to record. @param {Frame} frame The frame that has just ended. */
function beginRecording(frame) {
  output.trace += `#code frame ${frame.number + 1}\n`;
  for (const candidate of written.candidates) {
    [...membersIn(candidate, frame)].forEach(([identity, fields], index) => {
      const track = candidate.tracks.get(identity);
      const order = recording.wantedIds.indexOf(track?.id ?? -1);
      if (track && order >= 0) watchBall(order, { track, fields }, index, frame);
    });
  }
  recording.wantedIds = [];
  readWatched();
  recording.switch.carom_on = true;
}

/** @param {unknown} error */
function addRecordedError(error) {
  if (!recording.switch.carom_on) return;
  recording.changes.push(recording.log.length);
  recording.log.push(['error', 0, String(error).replace(/\s+/g, ' ')]);
}

/** Writes the events of a recorded frame that are near a change. */
function endRecording() {
  const { log, changes } = recording;
  if (!recording.switch.carom_on && log.length === 0) return;
  recording.switch.carom_on = false;
  let next = -1;
  for (const change of changes) {
    const start = Math.max(change - EVENTS_AROUND_CHANGE, 0);
    if (start > next) output.trace += '#code gap\n';
    const end = Math.min(change + EVENTS_AROUND_CHANGE, log.length);
    for (const [kind, site, value] of log.slice(Math.max(start, next), end)) {
      const text = kind === 'fields' ? value.map(recordedText).join(' ')
        : kind === 'error' ? value : `${site} ${recordedText(value)}`;
      output.trace += `#code ${kind} ${text}\n`;
    }
    next = end;
  }
  Object.assign(recording, { log: [], changes: [], watched: [], numbers: [] });
}
