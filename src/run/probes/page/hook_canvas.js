// Records the shapes that a page draws on a 2D canvas.
'use strict';

// A horizontal or vertical line that is wider than this many pixels counts as a rectangle.
const MAX_LINE_WIDTH = 4;
// p5.js draws a loaded font as one path. So a filled path counts as text if it has more than
// MAX_PLAIN_OUTLINES outlines, and they are smaller than MAX_LETTER_SIZE pixels.
const MAX_PLAIN_OUTLINES = 3;
const MAX_LETTER_SIZE = 30;
const MAX_SHAPES = 50000; // The limit for one canvas in one frame.
const PLAIN_INK = { color: '', alpha: 1 };
/** @type {number[]} */
const NO_POINTS = [];

const drawing = {
  /** @type {Set<HTMLCanvasElement>} The canvases drawn on in this frame. */
  touched: new Set(),
  /** @type {Map<HTMLCanvasElement, string>} The canvases in the document, and their positions. */
  shown: new Map(),
  /** How many round shapes this frame has so far. */
  roundShapeCount: 0,
  /** The probe reads the page's scopes while the round shape with this `order` is drawn. */
  pauseAt: 0,
  /** Painting takes most of the time of a frame. It is skipped unless the page may read pixels. */
  paints: true,
  readsPixels: false,
};

/** @type {WeakMap<object, Shape[]>} Each canvas's shapes, from the last frame that drew on it. */
const pictures = new WeakMap();
/** @type {WeakMap<object, Ink>} */
const gradientInks = new WeakMap();

/** @type {Map<string, Ink>} The ink of each recent colour that has the form rgba(...). */
const knownInks = new Map();

/** @param {any} style A gradient, or a colour in the form that a context returns. @returns {Ink} */
function inkOf(style) {
  if (typeof style !== 'string') return gradientInks.get(style) ?? PLAIN_INK;
  if (style[0] === '#') return { color: style, alpha: 1 };
  if (!style.startsWith('rgb')) return PLAIN_INK;
  if (knownInks.size > MAX_SHAPES) knownInks.clear();
  if (!knownInks.has(style)) {
    const [red, green, blue, alpha = 1] = (style.match(/[\d.]+/g) ?? []).map(Number);
    const color = `#${(1 << 24 | red << 16 | green << 8 | blue).toString(16).slice(1)}`;
    knownInks.set(style, { color, alpha });
  }
  return knownInks.get(style) ?? PLAIN_INK;
}

/** Returns the shapes on a canvas. The first drawing of a frame removes all older shapes.
 * @param {HTMLCanvasElement} canvas */
function pictureToDrawOn(canvas) {
  if (!drawing.touched.has(canvas)) {
    pictures.set(canvas, []);
    drawing.touched.add(canvas);
  }
  return pictures.get(canvas) ?? [];
}

/** Measures an outline that is no circle. A fill closes it, and a wide line is a rectangle.
 * @param {number[]} path @param {number} [lineWidth] */
function measurePainted(path, lineWidth) {
  const isOpen = !isClosed(path);
  const points = isOpen && !lineWidth ? [...path, path[0], path[1]] : path;
  const { kind, x, y, rx, ry } = measureOutline(points, isOpen && Boolean(lineWidth));
  const own = { kind, x, y, rx, ry, points };
  if (lineWidth && lineWidth > MAX_LINE_WIDTH && points.length === 4 && rx * ry === 0) {
    own.kind = 'rect';
    own[rx === 0 ? 'rx' : 'ry'] = lineWidth / 2;
  }
  return own;
}

/**
 * Records one outline that the page has filled or stroked, and returns its shape.
 * @param {CanvasRenderingContext2D} context @param {Outline} outline @param {Ink} ink
 * @param {number} [lineWidth] It is given only if the outline is stroked.
 */
function addShape(context, outline, ink, lineWidth) {
  const { radius, isSprite, matrix = transformOf(context) } = outline;
  const { a, b, c, d, e, f } = matrix;
  const own = radius === undefined // `own` is in the page's units, before the transform.
    ? measurePainted(outline.points, lineWidth)
    : { kind: /** @type {const} */ ('circle'), x: outline.points[0], y: outline.points[1],
      rx: radius, ry: radius, points: NO_POINTS };
  const hasPoints = own.kind === 'line' || (own.kind === 'rect' && Math.abs(b) > 1e-9);
  /** @type {Shape} */
  const shape = {
    kind: own.kind, x: a * own.x + c * own.y + e, y: b * own.x + d * own.y + f, r: 0, isSprite,
    rx: own.rx * lengthOf(a, b),
    ry: own.ry * lengthOf(c, d),
    points: hasPoints ? transformed(own.points, matrix) : NO_POINTS,
    ink: { color: ink.color, alpha: ink.alpha * context.globalAlpha },
    matrix, canvas: context.canvas, order: drawing.roundShapeCount, isNew: false,
    stays: false, track: undefined,
  };
  shape.r = radiusIfRound(shape);
  const picture = pictureToDrawOn(/** @type {HTMLCanvasElement} */ (shape.canvas));
  if (isBackground(shape) && !lineWidth && shape.ink.alpha === 1) picture.length = 0;
  if (picture.length < MAX_SHAPES) picture.push(shape);
  if (shape.r) readMovers(shape);
  if (shape.r && drawing.roundShapeCount++ === drawing.pauseAt) captureScopes();
  return shape;
}

/** Records a call of fill() or stroke().
 * @param {CanvasRenderingContext2D} context @param {unknown} path @param {boolean} isStroked */
function recordPath(context, path, isStroked) {
  const isReusable = path instanceof Path2D;
  const ink = inkOf(isStroked ? context.strokeStyle : context.fillStyle);
  if (isStroked && context.getLineDash().length > 0) return; // A dashed line is only a guide.
  const { outlines } = stateOf(isReusable ? path : context);
  for (const outline of outlines) {
    if (outline.points.length < (isStroked ? 4 : 6) && outline.radius === undefined) continue;
    const painted = isReusable ? undefined : outline.shape;
    const shape = painted ?? addShape(context, outline, ink, isStroked ? context.lineWidth : 0);
    if (painted) shape.ink.alpha = Math.max(shape.ink.alpha, ink.alpha * context.globalAlpha);
    const isText = outlines.length > MAX_PLAIN_OUTLINES && shape.kind !== 'circle' &&
      !isStroked && Math.max(shape.rx, shape.ry) < MAX_LETTER_SIZE / 2;
    if (isText) shape.ink.alpha = 0;
    outline.shape = shape;
  }
}

/** Records a call of drawImage(). A large canvas is a layer, and brings its own shapes.
 * Any other image is one rectangle.
 * @param {CanvasRenderingContext2D} context @param {any[]} values */
function recordImage(context, [image, ...numbers]) {
  const [x, y, width = image.width, height = image.height] =
    numbers.slice(numbers.length === 8 ? 4 : 0);
  const layer = pictures.get(image);
  const { canvas } = context;
  if (layer && image !== canvas && width === image.width && width >= canvas.width && !x && !y) {
    for (const shape of layer) {
      const copy = { ...shape, canvas };
      pictureToDrawOn(canvas).push({ ...copy, r: radiusIfRound(copy) });
    }
  } else if (image !== canvas) {
    const color = layer?.find(shape => shape.ink.color)?.ink.color ?? '';
    const alpha = width >= canvas.width ? 0.99 : 1; // A wide image may not hide older shapes.
    const points = rectPoints(x, y, width, height);
    addShape(context, { points, isSprite: true }, { color, alpha });
  }
}

/** @type {Record<string, (context: CanvasRenderingContext2D, values: any[]) => unknown>} */
const PAINT_METHODS = {
  fill: (context, [path]) => recordPath(context, path, false),
  stroke: (context, [path]) => recordPath(context, path, true),
  fillRect: (context, [x, y, width, height]) =>
    addShape(context, { points: rectPoints(x, y, width, height) }, inkOf(context.fillStyle)),
  strokeRect: (context, [x, y, width, height]) =>
    addShape(context, { points: rectPoints(x, y, width, height) }, inkOf(context.strokeStyle), 1),
  clearRect: ({ canvas }, [, , width, height]) => {
    if (width >= canvas.width && height >= canvas.height) pictureToDrawOn(canvas).length = 0;
  },
  drawImage: recordImage,
  fillText: () => {},
  strokeText: () => {},
};

function hookCanvas() {
  const contexts = /** @type {any[]} */ (
    [CanvasRenderingContext2D.prototype, OffscreenCanvasRenderingContext2D.prototype]);
  for (const pen of [...contexts, Path2D.prototype]) {
    for (const [method, record] of Object.entries(PATH_METHODS)) {
      beforeEachCall(pen, method, record);
    }
  }
  beforeEachCall(Path2D.prototype, 'addPath', addPath);
  window.Path2D = new Proxy(Path2D, {
    construct: (type, values, target) => {
      const path = Reflect.construct(type, values, target);
      addPath(path, values.slice(0, 1));
      return path;
    },
  });
  for (const context of contexts) {
    beforeEachCall(context, 'beginPath', pen => (stateOf(pen).outlines = []));
    beforeEachCall(context, 'getImageData', () => (drawing.readsPixels = true));
    for (const [method, record] of Object.entries(PAINT_METHODS)) {
      const paint = context[method];
      context[method] = function (/** @type {any[]} */ ...values) {
        const mayBeRead = drawing.paints || drawing.readsPixels || !this.canvas.isConnected;
        if (mayBeRead) paint.apply(this, values);
        record(this, values);
      };
    }
  }
  hookTransforms(contexts);
  // This context turns any colour into the form that inkOf() reads.
  const converter = /** @type {CanvasRenderingContext2D} */ (
    document.createElement('canvas').getContext('2d'));
  beforeEachCall(CanvasGradient.prototype, 'addColorStop', (gradient, [, color]) => {
    converter.fillStyle = color;
    const ink = inkOf(converter.fillStyle);
    if (ink.alpha >= (gradientInks.get(gradient)?.alpha ?? 0)) gradientInks.set(gradient, ink);
  });
}

/** Returns the shapes that the page shows now, and starts a new frame. A canvas that has not
 * changed gives copies of its old shapes. */
function takeShapes() {
  const { touched, shown } = drawing;
  for (const canvas of touched) {
    if (!canvas.isConnected || shown.has(canvas)) continue;
    const { x, y } = canvas.getBoundingClientRect();
    shown.set(canvas, `${x} ${y}`);
  }
  for (const canvas of shown.keys()) if (!canvas.isConnected) shown.delete(canvas);
  const layers = [...shown.keys()].map(canvas => {
    const picture = pictures.get(canvas) ?? [];
    return touched.has(canvas) ? picture : picture.map(shape => ({ ...shape }));
  });
  touched.clear();
  forgetTransforms();
  drawing.roundShapeCount = 0;
  layers.push(elements.shapes.map(shape => ({ ...shape })));
  return layers[0].concat(...layers.slice(1)); // This is much quicker than flat().
}

/** Whether two canvases lie on top of each other, and so make one picture.
 * @param {Surface | undefined} first @param {Surface | undefined} second */
function areLayers(first, second) {
  if (!first || !second || first === second) return true;
  if (isStage(first) || isStage(second)) return false;
  return first.width === second.width && drawing.shown.get(first) === drawing.shown.get(second);
}

/** Whether the page has drawn on a visible canvas in this frame. */
function hasDrawn() {
  return [...drawing.touched].some(canvas => canvas.isConnected);
}

/** Returns the canvas or the stage with the balls, or else the largest one. */
function mainCanvas() {
  const area = (/** @type {Surface} */ canvas) => canvas.width * canvas.height;
  const stages = new Set(elements.shapes.map(shape => shape.canvas));
  const shown = [...drawing.shown.keys(), ...stages];
  const canvases = shown.length > 0 ? shown : document.querySelectorAll('canvas');
  const own = written.candidates[0]?.canvas;
  return own?.isConnected ? own : [...canvases].sort((a, b) => area(b) - area(a)).at(0);
}
