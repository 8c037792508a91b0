// Gets hold of the page's scopes, including the variables of closures and of modules.
//
// A script cannot see those variables. So the probe pauses the page with a `debugger` statement,
// and browser.c then passes each call and each scope of the stack to addCall() and addScope().
'use strict';

/** @type {Set<string>} The names that the window had before the page ran. */
const builtInNames = new Set();

// A search that has no drawn shape to pause at pauses in at most this many timers.
const MAX_TIMER_PAUSES = 4;

const scopes = {
  /** @type {Map<string, object>} The scopes of closures and modules, which last after a call.
   * The key lists the variables of a scope. Each variable is read through a getter. */
  lasting: new Map(),
  /** @type {Record<string, unknown>} The top-level `let` and `const` of all scripts. */
  script: {},
  /** @type {object[]} Copies of the local variables at the last pause, outermost first. */
  local: [],
  /** @type {Set<object>} The lasting scopes that the latest pause has made. */
  renewed: new Set(),
  /** The call whose scopes are being added. `hidden` has the names that inner scopes have used. */
  call: { evaluate: (/** @type {string} */ code) => code, hidden: new Set(), isLocal: true },
  timerPausesLeft: MAX_TIMER_PAUSES,
  /** @type {Timer | undefined} The timer of the latest such pause. */
  pausedTimer: undefined,
};

const pauseAtTopLevel = Function('debugger');

/** Pauses the page, so that browser.c calls addCall() and addScope() for the whole stack. */
function captureScopes() {
  drawing.pauseAt = -1;
  scopes.local = [];
  scopes.renewed.clear();
  debugger;
}

/** Pauses the page once in each timer, if a search needs that. The hooks call this wherever a page
 * without a 2D canvas is likely to be inside its loop. */
function captureTimerScopes() {
  if (scopes.timerPausesLeft === 0 || !clock.timer || clock.timer === scopes.pausedTimer) return;
  const { pauseAt } = drawing;
  const earlierLocals = scopes.timerPausesLeft < MAX_TIMER_PAUSES ? scopes.local : [];
  scopes.timerPausesLeft--;
  scopes.pausedTimer = clock.timer;
  captureScopes();
  scopes.local.push(...earlierLocals);
  drawing.pauseAt = pauseAt;
}

/** Starts the next call of the stack. `evaluate` runs code inside that call.
 * @param {(code: string) => any} evaluate @param {() => unknown} self */
function addCall(evaluate, self) {
  const isProbe = attempt(() => evaluate('captureScopes')) === captureScopes;
  scopes.call = { evaluate, hidden: new Set(), isLocal: true };
  if (isProbe) scopes.call.hidden.add(scopes);
  else scopes.local.unshift({ this: attempt(self) });
}

/** Adds a scope of the current call. The innermost scope comes first.
 * @param {string} kind @param {object} copy */
function addScope(kind, copy) {
  const { call } = scopes;
  if (kind === 'global' || call.hidden.has(scopes)) return;
  const names = Object.keys(copy);
  if (call.isLocal && kind !== 'script' && kind !== 'module') {
    scopes.local.unshift(copy);
  } else {
    const holder = kind === 'script' ? scopes.script : lastingScope(names.join());
    for (const name of names.filter(each => !call.hidden.has(each) && !(each in holder))) {
      const get = attempt(() => call.evaluate(`() => ${name}`));
      const set = attempt(() => call.evaluate(`$carom => { ${name} = $carom; }`));
      if (get) Object.defineProperty(holder, name, { get, set, enumerable: true });
    }
  }
  for (const name of names) call.hidden.add(name);
  call.isLocal &&= kind !== 'local';
}

/** Returns the holder for a lasting scope. Each pause makes a new holder, because a function that
 * is called again has new variables with the old names.
 * @param {string} key */
function lastingScope(key) {
  const known = scopes.lasting.get(key);
  const holder = known && scopes.renewed.has(known) ? known : Object.create(null);
  scopes.lasting.set(key, holder);
  scopes.renewed.add(holder);
  return holder;
}

/** Returns the page's global variables, without the variables that p5.js adds. */
function globalScope() {
  const page = /** @type {any} */ (window);
  const holder = Object.create(null, Object.getOwnPropertyDescriptors(scopes.script));
  for (const name of Object.keys(window)) {
    if (builtInNames.has(name) || name in holder || name in (page.p5?.instance ?? {})) continue;
    Object.defineProperty(holder, name,
      { get: () => page[name], set: value => { page[name] = value; }, enumerable: true });
  }
  return holder;
}
