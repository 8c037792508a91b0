// Sends the mouse and the keys to the page.
//
// The probe makes the events itself. Real events of the browser would arrive at a different moment
// in each run.
'use strict';

/** @type {Record<string, [string, string, number]>} Each event's key, code and keyCode. */
const NAMED_KEYS = {
  space: [' ', 'Space', 32],
  enter: ['Enter', 'Enter', 13],
  escape: ['Escape', 'Escape', 27],
  tab: ['Tab', 'Tab', 9],
  backspace: ['Backspace', 'Backspace', 8],
  left: ['ArrowLeft', 'ArrowLeft', 37],
  up: ['ArrowUp', 'ArrowUp', 38],
  right: ['ArrowRight', 'ArrowRight', 39],
  down: ['ArrowDown', 'ArrowDown', 40],
  shift: ['Shift', 'ShiftLeft', 16],
  ctrl: ['Control', 'ControlLeft', 17],
  alt: ['Alt', 'AltLeft', 18],
};

const input = {
  /** The position in the canvas's pixels. Each mouse event replaces this object. */
  mouse: { x: NaN, y: NaN },
  /** @type {Set<string>} The names of the keys that are down, and "button". */
  held: new Set(),
  /** @type {Element | null} */
  hovered: null,
};

function commonEventFields() {
  const { held } = input;
  return { bubbles: true, cancelable: true, composed: true, view: window,
    shiftKey: held.has('shift'), ctrlKey: held.has('ctrl'), altKey: held.has('alt') };
}

/** Turns a place on the main canvas into a place in the window.
 * @param {number} x @param {number} y */
function inWindow(x, y) {
  const canvas = mainCanvas();
  if (!canvas || (!isStage(canvas) && canvas.clientWidth === 0)) return { x, y };
  const origin = originOf(canvas);
  if (isStage(canvas)) return { x: origin.x + x, y: origin.y + y };
  return { x: origin.x + x * canvas.clientWidth / canvas.width,
    y: origin.y + y * canvas.clientHeight / canvas.height };
}

/** @param {string} action "move", "down" or "up".
 * @param {string} place "X Y" in pixels, or "X Y world" in the units of the trace. */
function sendMouse(action, place) {
  const [first, second, system] = place.split(' ');
  const { sx, sy, ox, oy } = system === 'world' ? written.view : PIXELS;
  const [x, y] = [ox + sx * Number(first), oy + sy * Number(second)];
  const { x: clientX, y: clientY } = inWindow(x, y);
  const target =
    document.elementFromPoint(clientX, clientY) ?? elementOf(mainCanvas()) ?? document.body;
  const [movementX, movementY] = [x - input.mouse.x || 0, y - input.mouse.y || 0];
  const send = (/** @type {string} */ kind) => dispatchMouseEvent(target, kind,
    { clientX, clientY, screenX: clientX, screenY: clientY, movementX, movementY });
  if (target !== input.hovered) ['over', 'enter'].forEach(send);
  input.hovered = target;
  if (x !== input.mouse.x || y !== input.mouse.y) send('move');
  input.mouse = { x, y };
  if (action === 'move') return;
  const isClick = action === 'up' && input.held.delete('button');
  if (action === 'down') input.held.add('button');
  send(action);
  if (isClick) send('click');
}

/** @param {Element} target @param {string} kind @param {MouseEventInit} place */
function dispatchMouseEvent(target, kind, place) {
  const fields = { ...commonEventFields(), ...place, buttons: Number(input.held.has('button')),
    pointerId: 1, pointerType: 'mouse', isPrimary: true };
  if (kind !== 'click') target.dispatchEvent(new PointerEvent(`pointer${kind}`, fields));
  target.dispatchEvent(new MouseEvent(kind === 'click' ? kind : `mouse${kind}`, fields));
}

/** @param {string} type "keydown" or "keyup". @param {string} name */
function sendKey(type, name) {
  const upper = name.toUpperCase();
  const [key, code, keyCode] =
    NAMED_KEYS[name] ?? [name, (/\d/.test(name) ? 'Digit' : 'Key') + upper, upper.charCodeAt(0)];
  if (type === 'keydown') input.held.add(name);
  else input.held.delete(name);
  const focused = document.activeElement === document.body ? null : document.activeElement;
  const target = focused ?? elementOf(mainCanvas()) ?? document.body;
  const fields = { ...commonEventFields(), key, code, keyCode, which: keyCode };
  target.dispatchEvent(new KeyboardEvent(type, fields));
  if (type === 'keydown' && (key.length === 1 || name === 'enter')) {
    const charCode = key.length === 1 ? key.charCodeAt(0) : keyCode;
    target.dispatchEvent(
      new KeyboardEvent('keypress', { ...fields, charCode, keyCode: charCode, which: charCode }));
  }
}

/** @param {Element} element */
function labelOf(element) {
  const text = element instanceof HTMLInputElement ? element.value : element.textContent;
  return (text?.trim() || element.id).replace(/\s+/g, ' ').slice(0, 40);
}

/** Returns the visible buttons of the page. @param {string} [selector] */
function pageButtons(selector = 'button, [type=button], [type=submit], [role=button], [onclick]') {
  return [...document.querySelectorAll(selector)]
    .filter(element => element.getClientRects().length > 0 && !element.matches('canvas, body'));
}

/** Clicks the element with this text. Any element can be a button, because pages also use <div>s.
 * @param {string} text */
function pressButton(text) {
  const elements = [...pageButtons(), ...pageButtons('body *').reverse()];
  const labels = elements.map(element => labelOf(element).toLowerCase());
  const button = elements[labels.indexOf(text.toLowerCase())] ??
    elements[labels.findIndex(label => label.includes(text.toLowerCase()))];
  if (!button) return noteNoButton(session.frameCount, text);
  const { x, y, width, height } = button.getBoundingClientRect();
  for (const kind of ['down', 'up', 'click']) {
    dispatchMouseEvent(button, kind, { clientX: x + width / 2, clientY: y + height / 2 });
  }
}

/** @param {{action: string, details: string}} event */
function deliverEvent({ action, details }) {
  if (action === 'press') pressButton(details);
  else if (action.startsWith('key')) sendKey(action, details);
  else sendMouse(action, details);
}
