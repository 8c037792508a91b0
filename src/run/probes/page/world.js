// Finds the obstacles among the drawn shapes, and makes the #world lines of the trace.
'use strict';

const MIN_OBSTACLE_ALPHA = 0.5; // A shape that is more transparent is no obstacle.
const MAX_MOVING_PEGS = 4; // A group may have so many moving obstacles. More are particles.
const MAX_BALL_PARTS = 12; // So many round shapes after a ball may be drawn as parts of that ball.
const MAX_TRAIL_POINTS = 200000;

const world = {
  /** The #world lines that were written last. */
  text: '',
  /** @type {Set<number>} The points where balls have been. A shape there is a part of a trail. */
  trailPoints: new Set(),
  /** @type {Map<string, boolean>} Whether each shape is a container, by its position and size.
   * This is decided only once, so an obstacle stays solid when a ball sinks into it. */
  decisions: new Map(),
  hadBalls: false,
};

/** Returns the least x and y of two corners, and then the greatest, in the trace's units.
 * @param {number[]} corners */
function boundsInTraceUnits(corners) {
  const [x0, y0, x1, y1] = inTraceUnits(corners);
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

/** Returns a segment from each point to the next. @param {number[]} points */
function segmentLines(points) {
  const ends = inTraceUnits(points);
  const lines = [];
  for (let i = 0; i + 3 < ends.length; i += 2) {
    const [x0, y0, x1, y1] = ends.slice(i, i + 4);
    if (x0 !== x1 || y0 !== y1) lines.push(`segment ${x0} ${y0} ${x1} ${y1}`);
  }
  return lines;
}

/** Whether the whole ball is inside a shape. For a large shape, the ball's centre is enough.
 * @param {Shape} shape @param {Shape} ball */
function contains({ kind, x, y, rx, ry, r }, ball) {
  const isLarge = Math.min(rx, ry) > MIN_CONTAINER_RATIO * ball.r;
  const margin = isLarge ? 0 : ball.r;
  const [dx, dy] = [Math.abs(ball.x - x), Math.abs(ball.y - y)];
  if (kind === 'circle') return Math.hypot(dx, dy) + margin <= r;
  return dx + margin <= rx && dy + margin <= ry;
}

/** Whether the balls move inside a shape, as on a table or in a ring.
 * @param {Shape} shape @param {Shape[]} balls */
function isContainer(shape, balls) {
  const { rx, ry, canvas } = shape;
  const isHuge = 4 * rx * ry > MIN_CONTAINER_SHARE * canvas.width * canvas.height;
  return isHuge || balls.some(ball => contains(shape, ball));
}

/** Returns the shape itself if it is solid, its sides if it is a table, and nothing for a ring.
 * @param {Shape} shape @param {Shape[]} balls @param {Map<string, boolean>} oldDecisions */
function obstacleLines(shape, balls, oldDecisions) {
  const { kind, x, y, rx, ry, r, points } = shape;
  if (points.length > 0) return segmentLines(points);
  const key = `${kind} ${x} ${y} ${rx} ${ry}`;
  const holdsBalls = oldDecisions.get(key) ?? isContainer(shape, balls);
  world.decisions.set(key, holdsBalls);
  if (kind === 'circle') {
    const radius = rounded(r / Math.abs(written.view.sx));
    return holdsBalls ? [] : [`peg ${inTraceUnits([x, y]).join(' ')} ${radius}`];
  }
  if (holdsBalls) return segmentLines(rectPoints(x - rx, y - ry, 2 * rx, 2 * ry));
  const [x0, y0, x1, y1] = boundsInTraceUnits([x - rx, y - ry, x + rx, y + ry]);
  return [`rect ${x0} ${y0} ${rounded(x1 - x0)} ${rounded(y1 - y0)}`];
}

/** Whether a shape is in this place for only one frame. @param {Shape} shape */
function isInMotion(shape) {
  return shape.isNew && !shape.stays;
}

/** A line that ends at a ball or at the mouse is an aiming line, an arrow or a trail.
 * @param {Shape} line @param {Shape[]} balls @param {Frame} frame */
function isLineObstacle(line, balls, { mouse }) {
  const moves = isInMotion(line);
  const isShort = 2 * Math.hypot(line.rx, line.ry) < MIN_MOVING_LENGTH;
  if (moves && isShort) return false;
  const isFreeEnd = (/** @type {Point} */ end) => {
    const isOnTrail = (moves || isShort) && world.trailPoints.has(pointKey(end.x, end.y));
    const isAtBall =
      moves ? isAttached(end, balls) : balls.some(ball => isWithin(end, ball, MATCH_DISTANCE));
    return !isOnTrail && !isAtBall && !isWithin(end, mouse, MATCH_DISTANCE);
  };
  return [line.points.slice(0, 2), line.points.slice(-2)].every(([x, y]) => isFreeEnd({ x, y }));
}

/** Whether a shape is drawn on a ball, as a highlight or a number is.
 * @param {Shape} shape @param {Shape} ball */
function isPartOf(shape, ball) {
  const isSmall = Math.max(shape.rx, shape.ry) < MAX_BALL_PART_RATIO * ball.r;
  const isDrawnWithBall =
    shape.order >= ball.order - 1 && shape.order <= ball.order + MAX_BALL_PARTS;
  return isSmall && isWithin(shape, ball, ball.r) && (isInMotion(shape) || isDrawnWithBall);
}

/** Whether a circle or a rectangle is an obstacle, and not a trail, a spark or a cursor.
 * @param {Shape} shape @param {Shape[]} balls @param {Frame} frame */
function isFilledObstacle(shape, balls, { mouse }) {
  const { track, rx, ry } = shape;
  const isDot = Math.max(rx, ry) <= MAX_DOT_RADIUS || rx * ry === 0;
  if (isDot || isBackground(shape)) return false;
  if (track && NOT_SOLID_NAME.test(nameOf(track.candidate))) return false;
  if (!track && balls.some(ball => isPartOf(shape, ball))) return false;
  if (!shape.r || isOblong(shape)) return true;
  const isAtMouse = isWithin(shape, { x: mouse.x || 0, y: mouse.y || 0 }, MATCH_DISTANCE);
  if (isAtMouse) return shape.r > MAX_CURSOR_RADIUS;
  if (isFollower(track)) return false;
  if (track?.moves) return track.candidate.count <= MAX_MOVING_PEGS;
  const wasWrittenAsBall = track?.id !== undefined && isPeg(track);
  const isOnTrail = world.trailPoints.has(pointKey(shape.x, shape.y));
  return wasWrittenAsBall || (!isInMotion(shape) && !isOnTrail);
}

/** @param {Shape} shape @param {Shape[]} balls @param {Frame} frame */
function isObstacle(shape, balls, frame) {
  if (shape.ink.alpha < MIN_OBSTACLE_ALPHA) return false;
  if (!Number.isFinite(shape.x + shape.y + shape.rx)) return false;
  return (shape.kind === 'line' ? isLineObstacle : isFilledObstacle)(shape, balls, frame);
}

/** @param {Surface} canvas */
function windowLines(canvas) {
  if (isStage(canvas) && canvas.isWindow) return [];
  const [x0, y0, x1, y1] = boundsInTraceUnits([0, 0, canvas.width, canvas.height]);
  const size = x0 === 0 && y0 === 0 ? `size ${x1} ${y1}` : `box ${x0} ${y0} ${x1} ${y1}`;
  return written.view.sy < 0 ? [size, 'y-axis up'] : [size];
}

/** Writes the #world lines of a frame, if they have changed.
 * @param {Frame} frame @param {Ball[]} balls */
function writeWorld(frame, balls) {
  const canvas = mainCanvas();
  if (!canvas || canvas.width * canvas.height === 0) return;
  if (written.candidates[0]?.unseen?.isInPixels === false) return;
  const ballTracks = new Set(balls.map(ball => ball.track));
  const ballShapes = balls.flatMap(ball => frame.bodies.get(ball.track) ?? []);
  if (world.trailPoints.size > MAX_TRAIL_POINTS) world.trailPoints.clear();
  for (const { x, y } of ballShapes) world.trailPoints.add(pointKey(x, y));
  const oldDecisions = world.hadBalls ? world.decisions : new Map();
  Object.assign(world, { decisions: new Map(), hadBalls: ballShapes.length > 0 });
  const obstacles = frame.shapes
    .filter(shape => areLayers(shape.canvas, canvas))
    .filter(shape => !(shape.track && ballTracks.has(shape.track)))
    .filter(shape => isObstacle(shape, ballShapes, frame))
    .flatMap(shape => obstacleLines(shape, ballShapes, oldDecisions));
  const text = [...windowLines(canvas), ...[...new Set(obstacles)].slice(0, MAX_OBSTACLES)]
    .map(line => `#world ${line}\n`).join('');
  if (text !== world.text) output.trace += text;
  world.text = text;
}
