// What the probe tells the user: the page's prints and errors, notes, and why there is no ball.
//
// The files of this folder are joined, and run as one function before the page's own scripts. It
// all begins at start(), in run.js. In each frame, clock.js runs the page and drawing.js records
// its marks; search.js finds their owners among the groups of variables.js; balls.js chooses
// among those; and trace.js and world.js write the result.
'use strict';

/** What carom has yet to be given, for each of its descriptors. */
const output = { prints: '', reports: '', trace: '' };

const MOST_NOTES = 20;
const PRINTS_KEPT = 4096; // characters between two calls, since carom keeps no more than that

/** @type {Set<string>} */
const notesGiven = new Set();

/** What the page has tried, which may explain why it shows no ball. */
const symptoms = {
  /** @type {Set<string>} The kinds of event that it listens for. */
  listeners: new Set(),
  wantsWebGL: false,
  /** The first uncaught error since the page last drew without one. */
  error: '',
  /** Where it tried to go, which ends the run. */
  destination: '',
};

/** @param {'note' | 'error'} kind @param {string} text */
function report(kind, text) {
  output.reports += `${kind} ${text.replace(/\s+/g, ' ').slice(0, 600)}\n`;
}

/** @param {string} text */
function note(text) {
  if (notesGiven.has(text) || notesGiven.size >= MOST_NOTES) return;
  notesGiven.add(text);
  report('note', text);
}

/** @param {string} text */
function keepPrint(text) {
  output.prints = `${output.prints}${text}\n`.slice(-PRINTS_KEPT);
}

/** Names the page's files as its own folder does. @param {string} text */
function withShortPaths(text) {
  const folder = new URL('.', window.location.href);
  return text.replaceAll(folder.href, '').replaceAll(folder.origin, '');
}

/** The lines of a stack that are in the page's files. @param {unknown} stack */
function pageStack(stack) {
  const lines = String(stack).split('\n');
  return lines.filter(line => /^\s+at .*https?:/.test(line) && !line.includes('eval at'));
}

/** @param {any} error @param {string} [place] for an error with no stack, such as bad syntax */
function recordError(error, place) {
  const stack = pageStack(error?.stack);
  if (stack.length === 0 && place) stack.push(`    at ${place}`);
  const text = withShortPaths([`Uncaught ${String(error)}`, ...stack].join('\n'));
  symptoms.error ||= text;
}

/** Prints are kept as text, and a dialog is answered at once. */
function watchPage() {
  for (const level of /** @type {const} */ (['log', 'info', 'debug', 'warn', 'error', 'table'])) {
    console[level] = (/** @type {any[]} */ ...values) => keepPrint(values.map(printable).join(' '));
  }
  window.alert = text => keepPrint(printable(text));
  window.confirm = () => true;
  window.prompt = (question, answer) => {
    note(`the page asks "${question}", and is given "${answer ?? ''}"`);
    return String(answer ?? '');
  };
  window.open = () => null;
  window.addEventListener('error', event => {
    recordError(event.error ?? event.message, `${event.filename}:${event.lineno}`);
  });
  window.addEventListener('unhandledrejection', event => recordError(event.reason));
  /** @type {any} */ (window).navigation?.addEventListener('navigate', keepPage);
  spy(EventTarget.prototype, 'addEventListener', (target, [type]) => {
    if (!target?.matches?.('button, input, a')) symptoms.listeners.add(type);
  });
}

/** @param {any} value */
function printable(value) {
  if (value instanceof Error) return String(value);
  return Object(value) === value ? '[object]' : String(value);
}

/** Leaving would lose the frames that are held back. @param {any} event */
function keepPage(event) {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  symptoms.destination = event.destination.url;
}

/**
 * Has `listener` told of each call to a method, before it is made.
 * @param {any} owner @param {string} method @param {(self: any, values: any[]) => unknown} listener
 */
function spy(owner, method, listener) {
  const original = owner[method];
  owner[method] = function (/** @type {any[]} */ ...values) {
    listener(this, values);
    return original.apply(this, values);
  };
}

/** Whether the page has a listener, or a function for p5.js to call. @param {RegExp} pattern */
function listensFor(pattern) {
  const targets = /** @type {any[]} */ ([window, document, document.body, mainCanvas()]);
  const handlers = ['onclick', 'onmousedown', 'onmouseup', 'onkeydown', 'onkeyup', 'onkeypress'];
  const names = 'p5' in window
    ? ['mousePressed', 'mouseClicked', 'mouseReleased', 'keyPressed'].filter(key => key in window)
    : [...symptoms.listeners, ...handlers.filter(key => targets.some(target => target?.[key]))];
  return names.some(name => pattern.test(name));
}

/** The input that the page may be waiting for. */
function inputAdvice() {
  const labels = [...new Set(pageButtons().map(labelOf))].filter(Boolean).slice(0, 8);
  const { width, height } = mainCanvas() ?? { width: 0, height: 0 };
  const [x, y] = [width >> 1, height >> 1];
  const advice = [];
  if (labels.length > 0) {
    const likeliest = labels.find(label => /start|play|run|begin|go|add|drop/i.test(label));
    advice.push(`It has the buttons ${labels.map(label => `"${label}"`).join(', ')}: ` +
      `try --do '1:click:${(likeliest ?? labels[0]).match(/[\p{L}\d]+/u) ?? labels[0]}'.`);
  }
  if (width > 0 && listensFor(/click|mouse(down|up|pressed|released)|pointer(down|up)/i)) {
    advice.push(`It listens to the mouse: try --do '1:click:${x},${y}' or ` +
      `--do '1:drag:${x},${y},${x >> 1},${y >> 1}'.`);
  }
  if (listensFor(/key/i)) advice.push("It listens for keys: try --do '1:key:space'.");
  return advice;
}

/** Why a page has drawn nothing at all. */
function blankAdvice() {
  const ownWay = 'Print the balls instead, as the manual shows for any program.';
  const isRound = (/** @type {Element} */ element) =>
    element.matches('circle') || parseFloat(getComputedStyle(element).borderRadius) >= 50;
  if (symptoms.wantsWebGL) return ['It uses WebGL, and carom sees only a 2D canvas.', ownWay];
  if (document.querySelector('iframe')) return ['It has an <iframe>: run the page inside that.'];
  if (document.querySelector('canvas')) return ['It has drawn no shape on its canvas.'];
  const round = [...document.querySelectorAll('body *')].find(isRound);
  if (!round) return ['It has no <canvas>. Did all of its scripts load?'];
  return [`It makes its balls of <${round.localName}>s, and carom sees only a 2D canvas.`, ownWay];
}

/** @param {number} frames @param {boolean} hasDrawn */
function reportNoBall(frames, hasDrawn) {
  const seen = claims.filter(claim => claim.count > 0).slice(0, 6).map(describeClaim);
  const lines = [
    options.ballsIn
      ? `--balls-in: the page has no variable "${options.ballsIn}" with positions in it.`
      : `no ball moved on the page in ${frames} frame${frames === 1 ? '' : 's'}.`,
    ...(hasDrawn || symptoms.destination ? [] : blankAdvice()),
    ...(seen.length > 0 ? [`It draws ${seen.join(', ')}; --balls-in NAME takes one.`] : []),
    ...(options.ballsIn && seen.length > 0 ? [] : inputAdvice()),
  ];
  for (const line of lines) report('error', line);
}
