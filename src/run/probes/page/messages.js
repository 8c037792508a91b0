// Words the notes and the errors about finding the balls. python/messages.py has the same words.
'use strict';

const MAX_NOTES = 20;
// An error lists at most this many variables, and at most this many inputs to try.
const MAX_SUGGESTIONS = 6;

/** @type {Set<string>} */
const notesGiven = new Set();

/** Sends a note to the user, unless the same note was sent before. @param {string} text */
function note(text) {
  if (notesGiven.has(text) || notesGiven.size >= MAX_NOTES) return;
  notesGiven.add(text);
  report('note', text);
}

/** @param {number} frameNumber @param {string} names */
function noteNewChoice(frameNumber, names) {
  note(`From frame ${frameNumber} on, the balls are in ${names}.`);
}

function noteBallsFromDrawing() {
  note('No variable was found that holds the positions of the balls. So carom uses the circles ' +
    "as drawn, without the program's velocities and masses.");
}

/** @param {string} x @param {string} y */
function noteBallsNotDrawn(x, y) {
  const position = `the position in ${x} and ${y}`;
  const doubt = pageActivity.usesWebGL
    ? `carom cannot see what WebGL draws, so ${position} may not be in pixels.`
    : `Nothing round is drawn at ${position}, so its unit may not be the pixel.`;
  note(`${doubt} If the walls are in the wrong place, give them with --box.`);
}

/** @param {string} name */
function noteRejected(name) {
  note(`${name} may also hold balls, but carom did not choose it. To choose it, add ` +
    `--balls-in ${name}.`);
}

/** @param {number} frameNumber @param {string} label */
function noteNoButton(frameNumber, label) {
  note(`--do cannot click "${label}": frame ${frameNumber} has no button with that label.`);
}

/** @param {string[]} inputs */
function noteNoMotion(inputs) {
  note(['No ball has moved.', ...inputAdvice(inputs)].join(' '));
}

/** @param {string[]} items Each is an item of --do, such as "200:key:space". */
function noteInputGiven(items) {
  note(`No ball moved, so carom gave the program this input: --do '${items.join(' ')}'.`);
}

/** Returns a line that suggests inputs, such as "key:space". Returns no line for no inputs.
 * @param {string[]} inputs */
function inputAdvice(inputs) {
  const options = [...new Set(inputs)].slice(0, MAX_SUGGESTIONS).map(text => `--do '1:${text}'`);
  if (options.length === 0) return [];
  return [`The program may be waiting for input. Try ${options.join(' or ')}.`];
}

/** Returns the lines that say that no ball was found, and which variables the user could try.
 * @param {number} frames @param {string[]} requested @param {string[]} variables */
function noBallError(frames, requested, variables) {
  const duration = counted(frames, 'frame');
  const lines = [requested.length > 0
    ? `--balls-in: no ball was found in ${requested.join()} in ${duration}.`
    : `No moving ball was seen in ${duration}.`];
  if (variables.length > 0) {
    const names = variables.slice(0, MAX_SUGGESTIONS).join(', ');
    lines.push(`These variables may hold balls: ${names}. To choose one, add --balls-in NAME.`);
  }
  return lines;
}

/** Returns a line for a page that loads no script of its own, although one lies beside it. */
function unlinkedScriptAdvice() {
  const scripts = [...document.scripts];
  const hasOwnFile = scripts.some(script => script.src.startsWith(window.location.origin));
  const hasOwnCode = scripts.some(script => !script.src) && session.hasShapes;
  const names = pageActivity.nearbyScripts;
  if (hasOwnFile || hasOwnCode || names.length === 0) return [];
  const name = names.find(each => /^(script|sketch|main|index|app|game)\./.test(each)) ?? names[0];
  const start = `${name} lies beside the page, but the page does not load it.`;
  if (!name.endsWith('js')) return [`${start} It needs a build, which makes JavaScript of it.`];
  return [`${start} Add <script src="${name}"></script> at the end of the page.`];
}

/** Returns the lines that explain why the probe has seen no shape at all. */
function blankPageAdvice() {
  if (pageActivity.is3D) return ['The page moves its balls in 3D, and carom watches only 2D.'];
  if (pageActivity.usesWebGL || pageActivity.lacksWebGL) {
    return ['The page uses WebGL, and carom found no variable with a position that moves.',
      'Make it print its balls, as the manual shows for any program.'];
  }
  if (document.querySelector('canvas')) return ['The page has drawn no shape on its canvas.'];
  if (document.querySelector('iframe')) {
    return ['The page has an <iframe>. Give carom the page that is inside the <iframe>.'];
  }
  return ['The page has no <canvas>, and no element that looks like a ball. ' +
    'Check that all of its scripts were loaded.'];
}

// ---- The outcome of a search ----

const REASONS = {
  notRequested: '--balls-in does not name it',
  effect: 'its name says that it is an effect',
  player: 'its name says that the player moves it',
  still: 'it has not moved',
  name: 'another variable has the name of a ball',
  shape: 'it is not drawn as circles',
  oblong: 'its images are long',
  drawing: 'no variable holds its positions',
  fading: 'its fields say that it fades away',
  elsewhere: 'it is not drawn in the same picture as the balls',
};

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Returns a sentence such as "12 circles and 1 square are drawn." @param {Frame} frame */
function shapesSentence({ shapes, roundShapes }) {
  const circles = roundShapes.filter(shape => shape.kind === 'circle').length;
  const squares = roundShapes.filter(shape => shape.kind === 'rect' && !isOblong(shape)).length;
  const parts = Object.entries({ circle: circles, square: squares,
    'other shape': shapes.length - circles - squares })
    .filter(([, count]) => count > 0).map(([noun, count]) => counted(count, noun));
  const list = [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
  return `${list || 'no shape'} ${shapes.length > 1 ? 'are' : 'is'} drawn.`;
}

/** @param {Candidate} candidate @param {Frame} frame */
function describeCandidate(candidate, frame) {
  const { group: { fieldNames }, x, y } = candidate;
  const members = counted(membersIn(candidate, frame).size, 'member');
  return `${nameOf(candidate)} (${members}, at ${fieldNames[x]} and ${fieldNames[y]})`;
}

/** @param {Candidate} candidate @param {Frame} frame */
function tookLine(candidate, frame) {
  return `Took ${describeCandidate(candidate, frame)}.`;
}

/** @param {Candidate} candidate @param {Frame} frame @param {keyof typeof REASONS} reason */
function passedOverLine(candidate, frame, reason) {
  return `Passed over ${describeCandidate(candidate, frame)}, because ${REASONS[reason]}.`;
}
