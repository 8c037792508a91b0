// Watches the page's prints, errors, dialogs and listeners, and stops it from leaving.
'use strict';

const BUTTON_EVENT = /mouse(down|up|pressed|released|dragged)|pointer(down|up)/i;
const CLICK_EVENT = new RegExp(`click|${BUTTON_EVENT.source}`, 'i');

/** What the page has done. This helps to explain why a page shows no ball. */
const pageActivity = {
  /** @type {Set<string>} The types of event that the page listens for. */
  listeners: new Set(),
  /** @type {WeakSet<object>} The elements that listen for a click. */
  clickTargets: new WeakSet(),
  /** @type {Set<unknown>} The functions that listen for a key. */
  keyListeners: new Set(),
  usesWebGL: false,
  /** The likeliest balls of a WebGL page move along three axes. */
  is3D: false,
  /** The page has asked for WebGL, and the probe has said that there is none. */
  lacksWebGL: false,
  /** @type {string[]} The names of the scripts in the page's folder. */
  nearbyScripts: [],
  /** The first uncaught error since the last frame that was drawn without an error. */
  error: '',
  /** carom has been told of an uncaught error in the page's own code. */
  hasOwnError: false,
  /** A script from the web could not be loaded. */
  lacksLibrary: false,
  /** The address that the page has tried to go to. Such a try ends the run. */
  destination: '',
};

/**
 * Changes a method, so that `listener` is called before each call of the method.
 * @param {any} object @param {string} method
 * @param {(self: any, values: any[]) => unknown} listener
 */
function beforeEachCall(object, method, listener) {
  const original = object[method];
  object[method] = function (/** @type {any[]} */ ...values) {
    listener(this, values);
    return original.apply(this, values);
  };
}

/** Calls `listener` before each reading or writing of a property.
 * @param {object} prototype @param {string} name @param {'get' | 'set'} access
 * @param {() => void} listener */
function beforeEachAccess(prototype, name, access, listener) {
  const property = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  beforeEachCall(property, access, listener);
  Object.defineProperty(prototype, name, property);
}

/** Replaces the addresses of the page's files with their names, as seen from the page's folder.
 * @param {string} text */
function withFileNames(text) {
  const decoded = (/** @type {string} */ part) => attempt(() => decodeURIComponent(part)) ?? part;
  const folder = decoded(new URL('.', window.location.href).pathname);
  const [before, ...rest] = text.split(window.location.origin);
  return before + rest.map(part => part.replace(/^\S*/, encodedPath => {
    const path = decoded(encodedPath);
    return path.startsWith(folder) ? path.slice(folder.length) : path;
  })).join('');
}

/** Returns the lines of a stack that are in the page's files. @param {unknown} stack */
function pageStack(stack) {
  const lines = String(stack).split('\n');
  return lines.filter(line => /^\s+at .*https?:/.test(line) && !line.includes('eval at'));
}

/** Whether an error is the fault of the page's own code. It is not if a library threw it, or if
 * the page uses the name of a library that could not be loaded.
 * @param {unknown} error @param {string[]} stack */
function isOwnError(error, stack) {
  const isMissingName = pageActivity.lacksLibrary && error instanceof ReferenceError;
  return stack.length > 0 && stack[0].includes(window.location.origin) && !isMissingName;
}

/** @param {any} error @param {string} [place] It is used if the error has no stack. */
function recordError(error, place) {
  addRecordedError(error);
  const stack = pageStack(error?.stack);
  if (stack.length === 0 && place) stack.push(`    at ${place}`);
  pageActivity.error ||= withFileNames([`Uncaught ${String(error)}`, ...stack].join('\n'));
  if (pageActivity.hasOwnError || !isOwnError(error, stack)) return;
  pageActivity.hasOwnError = true;
  report('uncaught', String(session.frameCount));
}

/** @param {any} value */
function printable(value) {
  if (value instanceof Error) return String(value);
  return Object(value) === value ? '[object]' : String(value);
}

/** If the page were left, the frames that are held back would be lost. @param {any} event */
function preventLeaving(event) {
  if (event.destination.sameDocument) return;
  event.preventDefault();
  pageActivity.destination = event.destination.url;
}

/** Keeps the page's prints and errors for carom, and answers each dialog at once. */
function hookPage() {
  for (const level of /** @type {const} */ (['log', 'info', 'debug', 'warn', 'error', 'table'])) {
    console[level] = (/** @type {any[]} */ ...values) => keepPrint(values.map(printable).join(' '));
  }
  window.alert = text => keepPrint(printable(text));
  window.confirm = () => true;
  window.prompt = (question, defaultAnswer) => {
    note(`The page asks "${question}", and carom answers "${defaultAnswer ?? ''}".`);
    return String(defaultAnswer ?? '');
  };
  window.open = () => null;
  window.addEventListener('error', event => {
    recordError(event.error ?? event.message, `${event.filename}:${event.lineno}`);
  });
  window.addEventListener('error', ({ target }) => {
    const isScript = target instanceof HTMLScriptElement;
    pageActivity.lacksLibrary ||= isScript && !target.src.startsWith(window.location.origin);
  }, { capture: true }); // The event of a failed load does not bubble.
  window.addEventListener('unhandledrejection', event => recordError(event.reason));
  /** @type {any} */ (window).navigation?.addEventListener('navigate', preventLeaving);
  beforeEachCall(EventTarget.prototype, 'addEventListener', (target, [type, listener]) => {
    if (target && CLICK_EVENT.test(type)) pageActivity.clickTargets.add(target);
    if (/^key/.test(type)) pageActivity.keyListeners.add(listener);
    if (!target?.matches?.('button, input, a')) pageActivity.listeners.add(type);
  });
}

/** Whether the page handles an event, with a listener or with a function that p5.js calls.
 * @param {RegExp} eventName */
function listensFor(eventName) {
  const targets = /** @type {any[]} */ ([window, document, document.body, elementOf(mainCanvas())]);
  const handlers = ['onclick', 'onmousedown', 'onmouseup', 'onpointerdown', 'onpointerup',
    'onkeydown', 'onkeyup', 'onkeypress'].filter(key => targets.some(target => target?.[key]));
  const names = 'p5' in window
    ? ['mousePressed', 'mouseClicked', 'mouseReleased', 'keyPressed'].filter(key => key in window)
    : [...pageActivity.listeners, ...handlers];
  return names.some(name => eventName.test(name));
}

/** Returns the buttons, clicks and keys that the page listens for, in the form of --do. */
function suggestInputs() {
  const isStart = (/** @type {string} */ label) => /start|play|run|begin|go|add|drop/i.test(label);
  const inputs = [...new Set(pageButtons().map(labelOf))].filter(Boolean)
    .sort((first, second) => Number(isStart(second)) - Number(isStart(first))).slice(0, 3)
    .map(label => `click:${label.match(/[\p{L}\d]+/u) ?? label}`);
  const { width, height } = mainCanvas() ?? { width: 0, height: 0 };
  const [x, y] = [width >> 1, height >> 1];
  if (width > 0 && listensFor(CLICK_EVENT)) {
    inputs.push(`click:${x},${y}`, `drag:${x},${y},${x >> 1},${y >> 1}`);
  }
  return listensFor(/key/i) ? [...inputs, 'key:space'] : inputs;
}
