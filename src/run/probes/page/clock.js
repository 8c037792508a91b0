// Replaces the page's clock and random numbers.
//
// So the page cannot notice a pause, and every run with the same seed is the same.
// All times are in milliseconds.
'use strict';

const FRAME_TIME = 1000 / 60;
const MIN_TIMER_DELAY = 4; // Browsers also use this delay for a timer that keeps asking for less.
const EPOCH = Date.UTC(2024, 0, 1, 12);
// A page that reads the time this often in one timer is waiting for time to pass.
const MAX_CLOCK_READS = 100000;
// A page has finished loading when it has loaded nothing for this long, in real time.
const QUIET_TIME = 40;
// The probe waits at most this long for one load, in real time.
const MAX_LOAD_TIME = 3000;

/** @type {[any, string][]} These methods return promises that take real time. */
const SLOW_METHODS = [
  [window, 'fetch'], [window, 'createImageBitmap'], [Response.prototype, 'json'],
  [Response.prototype, 'text'], [Response.prototype, 'blob'], [Response.prototype, 'arrayBuffer'],
  [Worklet.prototype, 'addModule'], [BaseAudioContext.prototype, 'decodeAudioData'],
];

/** @typedef {{due: number, period?: number, run: () => void}} Timer */

const clock = {
  now: 0,
  reads: 0,
  /** The id of the newest timer. */
  lastId: 0,
  /** How many loads are under way. */
  loads: 0,
  /** @type {Timer | undefined} The timer that is running. */
  timer: undefined,
};

/** @type {Map<number, Timer>} */
const timers = new Map();

const realNow = performance.now.bind(performance);
const realTimeout = window.setTimeout.bind(window);
const realSleep = (/** @type {number} */ time) => new Promise(wake => realTimeout(wake, time));
const loadCount = performance.getEntriesByType.bind(performance, 'resource');
const taskChannel = new MessageChannel();

function readClock() {
  if (++clock.reads > MAX_CLOCK_READS) clock.now += 0.01;
  return clock.now;
}

/** @param {Timer} timer */
function addTimer(timer) {
  if (!pageActivity.usesWebGL) captureTimerScopes();
  timers.set(++clock.lastId, timer);
  return clock.lastId;
}

/** Returns a replacement for setInterval() or for setTimeout(). @param {boolean} repeats */
function timerSetter(repeats) {
  return (/** @type {any} */ code, delay = 0, /** @type {any[]} */ ...values) => {
    const wait = Math.max(Number(delay) || 0, MIN_TIMER_DELAY);
    const run = () => (typeof code === 'function' ? code.apply(window, values) : window.eval(code));
    return addTimer({ due: clock.now + wait, period: repeats ? wait : undefined, run });
  };
}

/** @param {(time: number) => void} callback */
function requestFrame(callback) {
  const due = (Math.floor(clock.now / FRAME_TIME + 1e-6) + 1) * FRAME_TIME;
  return addTimer({ due, run: () => callback(due) });
}

function replaceClock() {
  const cancel = (/** @type {number} */ id) => void timers.delete(id);
  const dateNow = () => EPOCH + Math.round(readClock());
  Date.now = dateNow;
  performance.now = readClock;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: readClock });
  Object.assign(window, {
    setTimeout: timerSetter(false),
    setInterval: timerSetter(true),
    requestAnimationFrame: requestFrame,
    webkitRequestAnimationFrame: requestFrame,
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    webkitCancelAnimationFrame: cancel,
    Date: new Proxy(Date, {
      construct: (date, values, target) =>
        Reflect.construct(date, values.length > 0 ? values : [dateNow()], target),
    }),
  });
}

/** Replaces the page's random numbers. Each number is a counter, mixed by the last step of
 * MurmurHash3.
 * @param {bigint} seed */
function seedRandom(seed) {
  let counter = Number(BigInt.asIntN(32, seed * 0x2545f491n ^ seed >> 32n));
  const next = () => {
    let bits = counter = counter + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x85ebca6b);
    bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
    return (bits ^ bits >>> 16) >>> 0;
  };
  Math.random = () => next() / 2 ** 32;
  Object.assign(crypto, {
    getRandomValues: (/** @type {Uint32Array} */ values) => {
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength)
        .forEach((_, index, bytes) => (bytes[index] = next()));
      return values;
    },
    randomUUID: () => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'
      .replace(/x/g, () => (next() % 16).toString(16)),
  });
}

/** Counts the loads that are under way. The page's clock stands still until they end. */
function hookLoads() {
  const countLoad = (/** @type {Promise<unknown>} */ load) => {
    clock.loads++;
    Promise.race([load, realSleep(MAX_LOAD_TIME)]).catch(() => {}).then(() => clock.loads--);
  };
  const countUntilLoaded = (/** @type {EventTarget} */ target) => countLoad(new Promise(end => {
    for (const type of ['load', 'error']) target.addEventListener(type, end, { once: true });
  }));
  for (const { prototype } of [HTMLImageElement, HTMLScriptElement]) {
    const source = Object.getOwnPropertyDescriptor(prototype, 'src') ?? {};
    beforeEachCall(source, 'set', countUntilLoaded);
    Object.defineProperty(prototype, 'src', source);
  }
  beforeEachCall(XMLHttpRequest.prototype, 'send', countUntilLoaded);
  for (const [object, method] of SLOW_METHODS) {
    const original = object[method];
    object[method] = function (/** @type {unknown[]} */ ...values) {
      const result = original.apply(this, values);
      countLoad(result);
      return result;
    };
  }
  HTMLMediaElement.prototype.play = async () => {}; // A sound that cannot play must not throw.
}

/** Waits until the page's promises have run and its loads have ended. */
async function waitForPromises() {
  await new Promise(resume => {
    taskChannel.port1.onmessage = resume;
    taskChannel.port2.postMessage(null);
  });
  while (clock.loads > 0) await realSleep(1);
}

/** Waits for everything that a page loads at its start, even if hookLoads() cannot count it. */
async function waitForPageLoad() {
  const isLoading = () => document.readyState !== 'complete' || clock.loads > 0;
  for (let count = -1; isLoading() || count !== loadCount().length;) {
    count = loadCount().length;
    await realSleep(QUIET_TIME);
  }
}

/**
 * Moves the clock on to the next timers, and runs them. If none is due by `limit`, it stops there
 * and returns false.
 * @param {number} limit
 */
function runTimers(limit) {
  const tolerance = 1e-6; // Sums of 1000 / 60 differ in their last bits.
  let first = Infinity;
  for (const timer of timers.values()) first = Math.min(first, timer.due);
  clock.now = Math.max(clock.now, first > limit + tolerance ? limit : first);
  clock.reads = 0;
  if (first > limit + tolerance) return false;
  for (const [id, timer] of [...timers]) {
    if (timer.due > first + tolerance || !timers.has(id)) continue;
    if (timer.period) timer.due += timer.period;
    else timers.delete(id);
    clock.timer = timer;
    try {
      timer.run();
    } catch (error) {
      recordError(error);
    }
    clock.timer = undefined;
  }
  return true;
}
