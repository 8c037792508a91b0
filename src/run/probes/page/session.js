// Divides the page's run into frames, gives the page its input, and ends the run.
'use strict';

/**
 * @typedef {object} Frame The shapes of one frame, and the members of each group at its end.
 * @property {number} number
 * @property {Shape[]} shapes
 * @property {Shape[]} roundShapes
 * @property {Map<number, Shape>} shapesByPlace The key is made of a shape's position and size.
 * @property {Grid[]} grids The grids of shapesAt(): by centre, and by corner.
 * @property {Map<Group, Map<object, Fields>>} members The fields of each member, by its identity.
 * @property {Map<Track, Shape>} bodies The main shape of each member that is drawn.
 * @property {boolean} hasResting Some member that is drawn has never moved by itself.
 * @property {Point} mouse
 * @property {Frame} [before]
 * @property {Frame} [after]
 */

// A frame is written when exactly one later frame has been made. So its content never depends on
// the length of the run or on the timing of carom's commands. Holding more frames back would delay
// the input of a user who plays the game.
const HELD_FRAMES = 1;
// A shorter run with no ball goes on to this frame to look for one. Extra frames are not written.
const MIN_FRAMES_WITHOUT_BALL = 60;
// The probe does not give up before this time, because a page with very short frames may still be
// counting down.
const MIN_TIME_WITHOUT_BALL = 9000;
// After this many milliseconds with no drawing, frames are made even though nothing is drawn.
const MAX_IDLE_TIME = 1000;
// step() answers after this many real milliseconds of work, so that carom gets the frames early.
const MAX_STEP_TIME = 30;
// In this many first frames, a page that has drawn nothing may be waiting for sounds or modules.
const LOADING_FRAMES = 4;
// This many first frames are really painted, because the page may read their pixels later.
const PAINTED_FRAMES = 2;

const session = {
  frameCount: 0,
  /** The latest frame that had an input event. */
  lastEvent: 0,
  /** @type {Frame[]} The frames that are not written yet. */
  heldFrames: [],
  /** @type {Frame | undefined} */
  latestFrame: undefined,
  /** The time on the page's clock when the page last drew. */
  drawnAt: 0,
  /** The page has drawn something besides its background. */
  hasShapes: false,
};

/** Delivers the input that is due, and runs timers until the page draws.
 * Returns whether the page drew. */
async function runUntilDrawn() {
  if (session.frameCount < LOADING_FRAMES && !session.hasShapes) await waitForPageLoad();
  const timeLimit = Math.max(session.drawnAt + MAX_IDLE_TIME, clock.now + FRAME_TIME);
  const drewWhileLoading = session.frameCount === 0 && drawing.roundShapeCount > 0 && hasDrawn();
  while (commands.events[0]?.frame <= session.frameCount) {
    const [event] = commands.events.splice(0, 1);
    session.lastEvent = session.frameCount;
    if (STAGING_ACTIONS.includes(event.action)) {
      addOrder(event);
      continue;
    }
    if (event.action === 'record') {
      recording.wantedIds = event.details.split(' ').map(Number);
      if (written.candidates.length === 0) writeHeldFrames(0); // This gives the balls their ids.
      continue;
    }
    deliverEvent(event);
    Object.assign(search, { notBefore: 0, pause: 1 }); // The input may create balls.
    await waitForPromises();
  }
  if (staging.hasBegun && session.latestFrame) placeBalls(session.latestFrame);
  if (recording.wantedIds.length > 0 && session.latestFrame) beginRecording(session.latestFrame);
  readElements();
  let drew = false;
  while (!drew && !drewWhileLoading && runTimers(timeLimit)) {
    await waitForPromises();
    drew = readElements() || hasDrawn();
  }
  endRecording();
  drew ||= hasDrawn();
  if (drew) session.drawnAt = clock.now;
  return drew;
}

/** Makes a frame of the shapes that the page shows now. */
function endFrame() {
  const [shapes, before] = [takeShapes(), session.latestFrame];
  /** @type {Frame} */
  const frame = { number: session.frameCount++, shapes, roundShapes: shapes.filter(each => each.r),
    shapesByPlace: new Map(), grids: [], members: new Map(), bodies: new Map(), mouse: input.mouse,
    hasResting: false, before, after: undefined };
  for (const shape of shapes) {
    // A round shape stays the same shape when its size changes.
    const place = pointKey(shape.x, shape.y) + (shape.r ? 0 : shape.rx + 0.5);
    const earlier = before?.shapesByPlace.get(place);
    shape.isNew = !earlier;
    shape.track = undefined;
    if (earlier) earlier.stays = true;
    frame.shapesByPlace.set(place, shape);
  }
  if (before) before.after = frame;
  session.hasShapes ||= shapes.some(shape => !isBackground(shape));
  drawing.paints = session.frameCount < PAINTED_FRAMES;
  session.heldFrames.push(session.latestFrame = frame);
  matchFrame(frame);
}

/** @param {number} kept How many of the newest frames stay held back. */
function writeHeldFrames(kept) {
  const { heldFrames } = session;
  for (const frame of heldFrames.splice(0, Math.max(heldFrames.length - kept, 0))) {
    if (frame.number < commands.allowed) writeFrame(frame);
    if (frame.before) frame.before.before = undefined; // This frees the older frames.
  }
}

/** Whether the probe has found the balls that the user named, or else chosen balls that move. */
function hasBalls() {
  if (requestedNames.length > 0) return requestedCandidates().length > 0;
  const moving = candidates.filter(isMoving);
  return moving.some(each => !isDecoration(each)) ||
    (moving.length > 0 && written.candidates.every(isDecoration));
}

/** Ends the run because the page has failed. Returns the exit status.
 * @param {string} text The error, as a browser's console would show it. */
function fail(text) {
  writeHeldFrames(0);
  keepPrint(text);
  return '1';
}

function explainNoBall() {
  const frames = Math.min(session.frameCount, Math.max(commands.allowed, MIN_FRAMES_WITHOUT_BALL));
  const variables = namesOf(candidates.filter(candidate => candidate.count > 0));
  return [
    ...noBallError(frames, requestedNames, variables),
    ...unlinkedScriptAdvice(),
    ...(session.hasShapes || pageActivity.destination ? [] : blankPageAdvice()),
    ...(pageActivity.is3D ? [] : inputAdvice(suggestInputs())),
  ];
}

/** Ends the run, and returns the exit status. The run is an error if it had no ball. */
function finish() {
  writeHeldFrames(0);
  if (hasBalls()) return '0';
  const hasFailed = pageActivity.error && session.frameCount >= MAX_FRAMES_WITHOUT_BALL;
  if (written.candidates.length > 0 && !hasFailed) {
    noteNoMotion(suggestInputs());
    return '0';
  }
  const mayNeedWebGL = pageActivity.lacksWebGL && !pageActivity.usesWebGL;
  if (pageActivity.error && !mayNeedWebGL) return fail(pageActivity.error);
  for (const line of explainNoBall()) report('error', line);
  return '2';
}

/** Makes one frame. Returns the exit status if the run has ended, and otherwise "". */
async function nextFrame() {
  const earlierError = pageActivity.error;
  pageActivity.error = '';
  const drew = await runUntilDrawn();
  const error = pageActivity.error || earlierError;
  if (drew && earlierError) note(earlierError.split('\n').slice(0, 2).join(''));
  if (!drew && error && hasBalls()) return fail(error);
  if (!drew) pageActivity.error = error;
  endFrame();
  // No frame is written until the first search has had time to find the balls.
  if (session.frameCount >= SEARCH_FRAMES) writeHeldFrames(HELD_FRAMES);
  const { destination } = pageActivity;
  if (destination) {
    const isReload = destination === window.location.href;
    const action = isReload ? 'reloads itself' : `goes to ${withFileNames(destination)}`;
    note(`The page ${action} at frame ${session.frameCount - 1}, so the run ends there.`);
    return finish();
  }
  tryInput(/** @type {Frame} */ (session.latestFrame));
  // While a user plays, carom allows only a few frames at a time, and more input may come.
  const isBeingPlayed = commands.allowed - session.frameCount < MIN_FRAMES_WITHOUT_BALL;
  const hasWaitedLong = commands.events.length === 0 &&
    session.frameCount >= session.lastEvent + MAX_FRAMES_WITHOUT_BALL &&
    clock.now >= MIN_TIME_WITHOUT_BALL;
  return hasWaitedLong && !isBeingPlayed && !hasBalls() ? finish() : '';
}

/** Returns how many frames to make in all. When no more commands can come, the probe makes a few
 * more than carom allowed, so that the last allowed frames are as in a longer run.
 * @param {boolean} isClosed */
function framesToMake(isClosed) {
  if (!isClosed) return commands.allowed;
  const least = hasBalls() ? SEARCH_FRAMES : MIN_FRAMES_WITHOUT_BALL;
  return Math.max(commands.allowed + HELD_FRAMES, least);
}

/** browser.c calls this again and again, to pass on new commands and to get the output.
 * @param {string} newCommands @param {boolean} isClosed No more commands will come. */
async function step(newCommands, isClosed) {
  readCommands(newCommands);
  const deadline = realNow() + MAX_STEP_TIME;
  while (session.frameCount < framesToMake(isClosed)) {
    // An error after the last allowed frame is not a part of the run.
    const isExtraFrame = session.frameCount >= commands.allowed && hasBalls();
    const status = await nextFrame();
    if (status) return answer(isExtraFrame ? '0' : status);
    if (session.frameCount < framesToMake(isClosed) && realNow() > deadline) return answer('more');
  }
  return answer(isClosed ? finish() : 'wait');
}

/** browser.c calls this when a frame takes too long. The debugger has then paused the page.
 * @param {number} seconds */
function stall(seconds) {
  const stack = withFileNames(pageStack(new Error().stack).join('\n'));
  const message = `The page showed no frame for ${seconds} s, so carom ended it.`;
  if (stack && hasBalls()) return answer(fail(`${message} It was stuck here:\n${stack}`));
  report('error', message);
  report('error', stack ? `Look for a loop that does not end, ${stack.split('\n')[0]}`
    : 'The page was still loading. With --offline, carom does not wait for files from the web.');
  return answer('2');
}
