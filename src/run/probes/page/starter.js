// Gives input to a page whose balls do not move, as a user would press Start.
//
// Each input is an item of --do, and becomes the commands that run/script.c makes of that item.
'use strict';

const MAX_BUTTONS_TRIED = 3;
const START_WORD = /\b(start|play|begin|new game|go\b|run\b|launch|serve|shoot|add|drop|spawn)/i;
const OTHER_KEYS = ['up', 'right', 'left', 'down'];

const starter = {
  /** carom has asked for these tries, and no ball has moved yet. */
  isActive: false,
  /** @type {Map<string, number>} The frame of each input that was tried, such as "key:space". */
  tried: new Map(),
};

/** Returns the clicks on the buttons that probably start the game. */
function startButtonInputs() {
  const clickable = pageButtons('body *').filter(element =>
    pageActivity.clickTargets.has(element) || followPath(element, ['onclick']));
  const labels = [...pageButtons(), ...clickable].flatMap(element => {
    const label = labelOf(element).trim();
    const word = label.match(START_WORD)?.[0];
    if (!word && !START_WORD.test(element.id)) return [];
    // --do cannot take every text. A button is also found by a part of its label.
    return /^[^':,]{1,20}$/.test(label) ? label : word ?? [];
  });
  const isMain = (/** @type {string} */ label) => Number(/start|play|begin/i.test(label));
  return [...new Set(labels)].sort((first, second) => isMain(second) - isMain(first))
    .slice(0, MAX_BUTTONS_TRIED).map(label => `click:${label}`);
}

/** Returns two drags from the ball that is furthest from the balls' mean position, as a cue ball
 * is. The first drag goes away from the mean, and the second goes towards it.
 * @param {Frame} frame */
function dragInputs(frame) {
  const chosen =
    [...frame.bodies].filter(([track]) => written.candidates.includes(track.candidate));
  const balls = chosen.length > 0 ? chosen.map(([, shape]) => shape)
    : frame.roundShapes.filter(shape => shape.kind === 'circle');
  if (balls.length === 0) return [];
  const [meanX, meanY] = /** @type {const} */ (['x', 'y'])
    .map(axis => balls.reduce((sum, ball) => sum + ball[axis], 0) / balls.length);
  const distance = (/** @type {Point} */ ball) => Math.hypot(ball.x - meanX, ball.y - meanY);
  const odd = balls.reduce((far, ball) => (distance(ball) > distance(far) ? ball : far));
  // A single ball is its own mean, and is first pulled to the left.
  const angle = distance(odd) > 0 ? Math.atan2(odd.y - meanY, odd.x - meanX) : Math.PI;
  return [DRAG_LENGTH, -DRAG_LENGTH].map(length => {
    const end = [odd.x + length * Math.cos(angle), odd.y + length * Math.sin(angle)];
    return `drag:${[odd.x, odd.y, ...end].map(Math.round)}`;
  });
}

/** Returns the keys that the page's listeners name in their code, and then the arrow keys. */
function otherKeys() {
  const targets = /** @type {any[]} */ ([window, document]);
  const handlers = targets.flatMap(target => [target.onkeydown, target.onkeyup, target.keyPressed]);
  const code = [...pageActivity.keyListeners, ...handlers].map(each => attempt(() => `${each}`));
  const named = [...code.join().matchAll(/['"`](?:Key|Digit|Arrow)?([a-z\d]+)['"`]/gi)]
    .map(match => match[1].toLowerCase())
    .filter(name => name.length === 1 || OTHER_KEYS.includes(name));
  return [...named, ...OTHER_KEYS];
}

/** Returns the inputs that the page listens for now, with the likeliest first.
 * @param {Frame} frame */
function likelyInputs(frame) {
  const { width, height } = mainCanvas() ?? { width: innerWidth, height: innerHeight };
  const keys = (/** @type {string[]} */ names) =>
    (listensFor(/key/i) ? names.map(name => `key:${name}`) : []);
  return [
    ...startButtonInputs(),
    ...keys(['space', 'enter']),
    ...(listensFor(CLICK_EVENT) ? [`click:${width >> 1},${height >> 1}`] : []),
    ...(listensFor(BUTTON_EVENT) ? dragInputs(frame) : []),
    ...keys(otherKeys()),
  ];
}

/** Returns the action and the details of an input's commands, which come in successive frames.
 * @param {string} item */
function commandsOf(item) {
  const [verb, value] = item.split(':');
  const [x0, y0, x1, y1] = value.split(',');
  if (verb === 'key') return [['keydown', value], ['keyup', value]];
  const [from, to] = [`${x0} ${y0}`, `${x1} ${y1}`];
  if (verb === 'drag') return [['down', from], ['move', to], ['up', to]];
  return y0 === undefined ? [['press', value]] : [['down', from], ['up', from]];
}

/** Adds the next input to the commands, if one is due in the next frame. Tells the user of all
 * inputs when a ball has moved.
 * @param {Frame} frame The frame that has just ended. */
function tryInput(frame) {
  if (!starter.isActive) return;
  if (requestedNames.length > 0 ? requestedCandidates().some(isMoving) : hasBalls()) {
    starter.isActive = false;
    const items = [...starter.tried].map(([item, number]) => `${number}:${item}`);
    if (items.length > 0) noteInputGiven(items);
    return;
  }
  const next = frame.number + 1;
  const isDue = next >= FIRST_TRY_FRAME && (next - FIRST_TRY_FRAME) % FRAMES_BETWEEN_TRIES === 0;
  if (!isDue || starter.tried.size >= MAX_TRIES) return;
  const item = likelyInputs(frame).find(each => !starter.tried.has(each));
  if (!item) return;
  starter.tried.set(item, next);
  commandsOf(item).forEach(([action, details], delay) => {
    commands.events.push({ frame: next + delay, action, details });
    report('did', `${next + delay} ${action} ${details}`);
  });
  commands.events.sort((first, second) => first.frame - second.frame);
}
