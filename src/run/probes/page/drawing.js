// Records what the page draws, as marks in the pixels of each canvas.
'use strict';

/** @typedef {{sx: number, sy: number, ox: number, oy: number}} View pixel = o + s * own */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{color: string, alpha: number}} Ink */
/** @typedef {{points: number[], radius?: number, matrix?: DOMMatrix, mark?: Mark}} Outline */
/**
 * @typedef {object} Mark
 * @property {'circle' | 'box' | 'line'} kind
 * @property {number} x the centre
 * @property {number} y
 * @property {number} rx half of the width
 * @property {number} ry
 * @property {number[]} points x and y in turn, of a line or of a box that is turned
 * @property {Ink} ink
 * @property {DOMMatrix} matrix the transform that it was drawn under
 * @property {HTMLCanvasElement} canvas
 * @property {number} order how many round marks were drawn before it in its frame
 * @property {boolean} [isFresh] the frame before had nothing like it in this place
 * @property {boolean} [lasts] the frame after has it too
 * @property {Owner} [owner]
 */

const TURN = 2 * Math.PI;
const FEWEST_CIRCLE_POINTS = 10; // a regular polygon with so many corners stands for a circle
const THICK_LINE = 4; // pixels; a level or upright line that is wider is a bar
const FEWEST_LETTERS = 3; // more small shapes in one path are text, as p5.js draws a loaded font
const LARGEST_LETTER = 30; // pixels
const MOST_MARKS = 50000; // on one canvas in one frame
const PLAIN_INK = { color: '', alpha: 1 };

const drawing = {
  /** @type {Set<HTMLCanvasElement>} The canvases drawn on in this frame. */
  touched: new Set(),
  /** @type {Map<HTMLCanvasElement, string>} Those in the document, with their places in it. */
  shown: new Map(),
  roundMarks: 0,
  /** The round mark at which to look at the stack. */
  pauseAt: 0,
  /** Painting is most of a frame's cost, so it is left out unless the page may read pixels. */
  paints: true,
  readsPixels: false,
};

/** @type {WeakMap<object, Mark[]>} Each canvas's marks, from the last frame that drew on it. */
const pictures = new WeakMap();
/** @type {WeakMap<object, Outline[]>} The path of each context and Path2D. */
const paths = new WeakMap();
/** @type {WeakMap<object, Ink>} */
const gradientInks = new WeakMap();

/** Whether a mark could be a ball: a circle, or a square such as a sprite. @param {Mark} mark */
function isRound(mark) {
  if (mark.kind !== 'box') return mark.kind === 'circle';
  const isSquare = Math.abs(mark.rx - mark.ry) < mark.rx / 5;
  return isSquare && mark.rx < Math.min(mark.canvas.width, mark.canvas.height) / 5;
}

/** @param {any} style a colour as a context gives it back, or a gradient @returns {Ink} */
function inkOf(style) {
  if (typeof style !== 'string') return gradientInks.get(style) ?? PLAIN_INK;
  if (style[0] === '#') return { color: style, alpha: 1 };
  if (!style.startsWith('rgb')) return PLAIN_INK;
  const [red, green, blue, alpha = 1] = (style.match(/[\d.]+/g) ?? []).map(Number);
  return { color: `#${(1 << 24 | red << 16 | green << 8 | blue).toString(16).slice(1)}`, alpha };
}

/** The circle, box or line that some points make. @param {number[]} points @param {boolean} isOpen */
function shapeOf(points, isOpen) {
  const count = points.length / 2 - (isOpen ? 0 : 1);
  let [left, top, right, bottom, x, y, area] = [Infinity, Infinity, -Infinity, -Infinity, 0, 0, 0];
  for (let i = 0; i < 2 * count; i += 2) {
    [left, right] = [Math.min(left, points[i]), Math.max(right, points[i])];
    [top, bottom] = [Math.min(top, points[i + 1]), Math.max(bottom, points[i + 1])];
    [x, y] = [x + points[i] / count, y + points[i + 1] / count];
    area += (points[i] * points[i + 3] - points[i + 1] * points[i + 2]) / 2;
  }
  const radius = Math.hypot(points[0] - x, points[1] - y);
  const isOnCircle = (/** @type {number} */ value, /** @type {number} */ i) =>
    i % 2 === 1 || Math.abs(Math.hypot(value - x, points[i + 1] - y) - radius) < radius / 30;
  if (!isOpen && count >= FEWEST_CIRCLE_POINTS && points.every(isOnCircle)) {
    return { kind: /** @type {const} */ ('circle'), x, y, rx: radius, ry: radius };
  }
  const [rx, ry] = [(right - left) / 2, (bottom - top) / 2];
  const isBox = !isOpen && Math.abs(area) > 0.9 * 4 * rx * ry; // its corners may be rounded
  return { kind: /** @type {Mark['kind']} */ (isBox ? 'box' : 'line'), x: left + rx, y: top + ry,
    rx, ry };
}

/** @param {number[]} points @param {DOMMatrix} matrix */
function transformed(points, { a, b, c, d, e, f }) {
  return points.map((value, i) =>
    (i % 2 === 0 ? a * value + c * points[i + 1] + e : b * points[i - 1] + d * value + f));
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
function boxPoints(x, y, width, height) {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
}

/** @param {number[]} points */
function isClosed(points) {
  const [x, y] = points.slice(-2);
  return points.length > 4 && Math.hypot(points[0] - x, points[1] - y) < 1e-6;
}

/** A canvas starts afresh at a frame's first drawing on it. @param {HTMLCanvasElement} canvas */
function pictureToDrawOn(canvas) {
  if (!drawing.touched.has(canvas)) pictures.set(canvas, []);
  drawing.touched.add(canvas);
  return pictures.get(canvas) ?? [];
}

/**
 * @param {CanvasRenderingContext2D} context @param {Outline} outline @param {Ink} ink
 * @param {number} [lineWidth] if it is stroked, not filled
 */
function addMark(context, outline, ink, lineWidth) {
  const { radius, matrix = context.getTransform() } = outline;
  let { points } = outline;
  const meets = isClosed(points);
  if (!meets && !lineWidth) points = [...points, points[0], points[1]];
  const isOpen = !meets && Boolean(lineWidth);
  const shape = radius === undefined
    ? shapeOf(points, isOpen)
    : { kind: /** @type {const} */ ('circle'), x: points[0], y: points[1], rx: radius, ry: radius };
  if (lineWidth && lineWidth > THICK_LINE && points.length === 4 && shape.rx * shape.ry === 0) {
    shape.kind = 'box';
    shape[shape.rx === 0 ? 'rx' : 'ry'] = lineWidth / 2;
  }
  const [x, y] = transformed([shape.x, shape.y], matrix);
  const hasPoints = shape.kind === 'line' || (shape.kind === 'box' && Math.abs(matrix.b) > 1e-9);
  /** @type {Mark} */
  const mark = {
    kind: shape.kind, x, y,
    rx: shape.rx * Math.hypot(matrix.a, matrix.b),
    ry: shape.ry * Math.hypot(matrix.c, matrix.d),
    points: hasPoints ? transformed(points, matrix) : [],
    ink: { color: ink.color, alpha: ink.alpha * context.globalAlpha },
    matrix, canvas: context.canvas, order: drawing.roundMarks, isFresh: false,
    lasts: false, owner: undefined,
  };
  const picture = pictureToDrawOn(context.canvas);
  if (coversCanvas(mark) && !lineWidth && mark.ink.alpha === 1) picture.length = 0;
  if (picture.length < MOST_MARKS) picture.push(mark);
  if (isRound(mark) && drawing.roundMarks++ === drawing.pauseAt) captureScopes();
  return mark;
}

/** @param {Mark} mark */
function coversCanvas({ kind, x, y, rx, ry, canvas }) {
  const margin = 2;
  return kind === 'box' && x - rx < margin && y - ry < margin &&
    x + rx > canvas.width - margin && y + ry > canvas.height - margin;
}

/** @param {CanvasRenderingContext2D} context @param {unknown} path @param {boolean} isStroked */
function paintPath(context, path, isStroked) {
  const isReusable = path instanceof Path2D;
  const ink = inkOf(isStroked ? context.strokeStyle : context.fillStyle);
  if (isStroked && context.getLineDash().length > 0) return; // a guide, which nothing hits
  const outlines = paths.get(isReusable ? path : context) ?? [];
  for (const outline of outlines) {
    if (outline.points.length < (isStroked ? 4 : 6) && outline.radius === undefined) continue;
    const mark = (!isReusable && outline.mark) ||
      addMark(context, outline, ink, isStroked ? context.lineWidth : 0);
    const isLettering = outlines.length > FEWEST_LETTERS && mark.kind !== 'circle' &&
      !isStroked && Math.max(mark.rx, mark.ry) < LARGEST_LETTER / 2;
    mark.ink.alpha = isLettering ? 0 : Math.max(mark.ink.alpha, ink.alpha * context.globalAlpha);
    outline.mark = mark;
  }
}

/** A picture is a box, but a large canvas is a layer, whose marks are copied.
 * @param {CanvasRenderingContext2D} context @param {any[]} values */
function paintImage(context, [image, ...numbers]) {
  const [x, y, width = image.width, height = image.height] =
    numbers.slice(numbers.length === 8 ? 4 : 0);
  const layer = pictures.get(image);
  const { canvas } = context;
  if (layer && image !== canvas && width === image.width && width >= canvas.width && !x && !y) {
    for (const mark of layer) pictureToDrawOn(canvas).push({ ...mark, canvas });
  } else if (image !== canvas) {
    const color = layer?.find(mark => mark.ink.color)?.ink.color ?? '';
    const alpha = width >= canvas.width ? 0.99 : 1; // what lies under it may show through
    addMark(context, { points: boxPoints(x, y, width, height) }, { color, alpha });
  }
}

/** @param {any} pen a context or a Path2D @param {number[]} points @param {number} [radius] */
function startOutline(pen, points, radius) {
  const outlines = paths.get(pen) ?? [];
  if (outlines.length === 0) paths.set(pen, outlines);
  if (outlines.length >= MOST_MARKS) outlines.length = 0;
  outlines.push({ points: points.map(Number), radius, matrix: pen.getTransform?.() });
}

/** @param {object} pen @param {number[]} points */
function extendOutline(pen, points) {
  const last = paths.get(pen)?.at(-1);
  if (last && last.radius === undefined && !last.mark) last.points.push(...points.map(Number));
  else startOutline(pen, [...(last?.points.slice(-2) ?? []), ...points]);
}

/** @param {object} pen @param {number[]} values those of ellipse() */
function addArc(pen, [x, y, rx, ry, , from, to, isBackward]) {
  const isWhole = Math.abs(to - from) > TURN - 0.01;
  if (isWhole && Math.abs(rx - ry) <= rx / 3) return startOutline(pen, [x, y], (+rx + +ry) / 2);
  const direction = isBackward ? -1 : 1;
  const sweep = isWhole ? TURN : (direction * (to - from) % TURN + TURN) % TURN;
  const steps = Math.ceil(sweep / TURN * 24) || 1;
  for (let step = 0; step <= steps; step++) {
    const angle = from + direction * sweep * step / steps;
    extendOutline(pen, [x + rx * Math.cos(angle), y + ry * Math.sin(angle)]);
  }
}

/** @param {object} pen @param {number[]} values those of bezierCurveTo() */
function addCurve(pen, values) {
  const controls = [...(paths.get(pen)?.at(-1)?.points ?? values).slice(-2), ...values];
  for (const t of [1 / 3, 2 / 3, 1]) {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    extendOutline(pen, [0, 1].map(axis =>
      weights.reduce((sum, weight, i) => sum + weight * controls[2 * i + axis], 0)));
  }
}

/** @type {Record<string, (pen: any, values: any[]) => unknown>} */
const PATH_METHODS = {
  moveTo: (pen, [x, y]) => startOutline(pen, [x, y]),
  lineTo: (pen, [x, y]) => extendOutline(pen, [x, y]),
  arcTo: (pen, [x, y]) => extendOutline(pen, [x, y]),
  quadraticCurveTo: (pen, values) => extendOutline(pen, values.slice(0, 4)),
  bezierCurveTo: addCurve,
  arc: (pen, [x, y, radius, ...angles]) => addArc(pen, [x, y, radius, radius, 0, ...angles]),
  ellipse: addArc,
  rect: (pen, [x, y, width, height]) => startOutline(pen, boxPoints(x, y, width, height)),
  roundRect: (pen, [x, y, width, height]) => startOutline(pen, boxPoints(x, y, width, height)),
  closePath: pen => {
    const points = paths.get(pen)?.at(-1)?.points ?? [];
    if (points.length > 4 && !isClosed(points)) points.push(points[0], points[1]);
  },
};

/** @type {Record<string, (context: CanvasRenderingContext2D, values: any[]) => unknown>} */
const PAINT_METHODS = {
  fill: (context, [path]) => paintPath(context, path, false),
  stroke: (context, [path]) => paintPath(context, path, true),
  fillRect: (context, [x, y, width, height]) =>
    addMark(context, { points: boxPoints(x, y, width, height) }, inkOf(context.fillStyle)),
  strokeRect: (context, [x, y, width, height]) =>
    addMark(context, { points: boxPoints(x, y, width, height) }, inkOf(context.strokeStyle), 1),
  clearRect: ({ canvas }, [, , width, height]) => {
    if (width >= canvas.width && height >= canvas.height) pictureToDrawOn(canvas).length = 0;
  },
  drawImage: paintImage,
  fillText: () => {},
  strokeText: () => {},
};

function watchDrawing() {
  const contexts = /** @type {any[]} */ (
    [CanvasRenderingContext2D.prototype, OffscreenCanvasRenderingContext2D.prototype]);
  for (const pen of [...contexts, Path2D.prototype]) {
    for (const [method, record] of Object.entries(PATH_METHODS)) spy(pen, method, record);
  }
  for (const context of contexts) {
    spy(context, 'beginPath', pen => paths.delete(pen));
    spy(context, 'getImageData', () => (drawing.readsPixels = true));
    for (const [method, record] of Object.entries(PAINT_METHODS)) {
      const paint = context[method];
      context[method] = function (/** @type {any[]} */ ...values) {
        const mayBeRead = drawing.paints || drawing.readsPixels || !this.canvas.isConnected;
        if (mayBeRead) paint.apply(this, values);
        record(this, values);
      };
    }
  }
  const mixer = /** @type {CanvasRenderingContext2D} */ (
    document.createElement('canvas').getContext('2d'));
  spy(CanvasGradient.prototype, 'addColorStop', (gradient, [, color]) => {
    mixer.fillStyle = color;
    const ink = inkOf(mixer.fillStyle);
    if (ink.alpha >= (gradientInks.get(gradient)?.alpha ?? 0)) gradientInks.set(gradient, ink);
  });
  refuseWebGL();
}

/** Libraries then fall back on a 2D context. */
function refuseWebGL() {
  const prototype = /** @type {any} */ (HTMLCanvasElement.prototype);
  const getContext = prototype.getContext;
  prototype.getContext = function (/** @type {string} */ kind, /** @type {unknown} */ options) {
    if (!/webg/.test(kind)) return getContext.call(this, kind, options);
    symptoms.wantsWebGL = true;
    return null;
  };
}

/** The marks that the page now shows, as copies where a canvas has not changed. */
function takeMarks() {
  const { touched, shown } = drawing;
  for (const canvas of touched) {
    if (!canvas.isConnected || shown.has(canvas)) continue;
    const { x, y } = canvas.getBoundingClientRect();
    shown.set(canvas, `${x} ${y}`);
  }
  for (const canvas of shown.keys()) if (!canvas.isConnected) shown.delete(canvas);
  const marks = [...shown.keys()].flatMap(canvas => {
    const picture = pictures.get(canvas) ?? [];
    return touched.has(canvas) ? picture : picture.map(mark => ({ ...mark }));
  });
  touched.clear();
  drawing.roundMarks = 0;
  return marks;
}

/** Whether two canvases make one picture.
 * @param {HTMLCanvasElement | undefined} first @param {HTMLCanvasElement | undefined} second */
function areLayers(first, second) {
  if (!first || !second || first === second) return true;
  return first.width === second.width && drawing.shown.get(first) === drawing.shown.get(second);
}

function hasDrawn() {
  return [...drawing.touched].some(canvas => canvas.isConnected);
}
