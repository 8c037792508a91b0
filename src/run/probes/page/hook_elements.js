// Records the shapes of a page that shows its balls as HTML or SVG elements.
//
// A stage takes the place of a canvas. It is the <svg>, or the box that the elements are placed in.
'use strict';

/**
 * @typedef {object} Stage
 * @property {Element} element
 * @property {number} width
 * @property {number} height
 * @property {boolean} isConnected
 * @property {boolean} isWindow The elements lie in no box, so the walls could be anywhere.
 */

/** @typedef {HTMLCanvasElement | Stage} Surface */

const MAX_ELEMENTS = 3000;
// An element is a circle if the radius of its corners is at least this share of its width.
const MIN_CORNER_SHARE = 0.4;
const PLACING_ATTRIBUTES = ['style', 'transform', 'cx', 'cy', 'x', 'y'];
const NO_TRANSFORM = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const SVG_SHAPES = 'circle, ellipse, rect, image, use, line';
const NO_SHAPES = 'defs *, symbol *, clipPath *, mask *, pattern *, marker *, button, button *, ' +
  'a, a *, input, select, canvas, iframe';

const elements = {
  /** @type {Map<Element, Stage>} */
  stages: new Map(),
  /** @type {Map<Element | null, {canvas: Stage, origin: Point}>} The stages of this reading. */
  measured: new Map(),
  /** @type {Shape[]} The shapes at the latest reading. */
  shapes: [],
  /** @type {WeakSet<Node>} The elements that a timer of the page has placed. */
  placed: new WeakSet(),
  /** The document has changed since the latest reading. */
  isChanged: true,
};

/** @param {Surface | undefined} surface @returns {surface is Stage} */
function isStage(surface) {
  return surface !== undefined && 'isWindow' in surface;
}

/** @param {Surface | undefined} surface */
function elementOf(surface) {
  return isStage(surface) ? surface.element : surface;
}

/** Returns the place in the window of a surface's pixel 0, 0. @param {Surface} surface */
function originOf(surface) {
  if (isStage(surface) && surface.isWindow) return { x: 0, y: 0 };
  const element = isStage(surface) ? surface.element : surface;
  const { x, y } = element.getBoundingClientRect();
  return { x: x + element.clientLeft, y: y + element.clientTop };
}

/** Returns the stage for the elements that are placed in a box. @param {Element | null} box */
function measureStage(box) {
  const hasArea = box && box.clientWidth * box.clientHeight > 0;
  const isWindow =
    !hasArea || (box === document.body && getComputedStyle(box).position === 'static');
  const holder = isWindow ? document.documentElement : box;
  const stage = elements.stages.get(holder) ??
    { element: holder, width: 0, height: 0, isConnected: true, isWindow };
  stage.width = isWindow ? window.innerWidth : holder.clientWidth;
  stage.height = isWindow ? window.innerHeight : holder.clientHeight;
  elements.stages.set(holder, stage);
  return { canvas: stage, origin: originOf(stage) };
}

/** Measures each box only once in a reading, because that is slow. @param {Element} element */
function stageOf(element) {
  const box = element instanceof SVGElement ? element.ownerSVGElement
    : /** @type {HTMLElement} */ (element).offsetParent;
  const measured = elements.measured.get(box) ?? measureStage(box);
  elements.measured.set(box, measured);
  return measured;
}

/** Returns the parts of a shape that an SVG element decides. @param {SVGGraphicsElement} element
 * @param {Point} origin */
function measureSvg(element, origin) {
  if (!element.matches(SVG_SHAPES)) return undefined;
  const toStage = (/** @type {any} */ each) => new DOMMatrix().translate(-origin.x, -origin.y)
    .multiply(each.getScreenCTM?.() ?? undefined);
  const own = toStage(element);
  const { width, height } = element.getBBox();
  const [rx, ry] = [width * Math.hypot(own.a, own.b), height * Math.hypot(own.c, own.d)]
    .map(side => Number((side / 2).toPrecision(5)));
  const isCircle = element.matches('circle, ellipse') && hasBallProportions(rx, ry);
  const ends = element instanceof SVGLineElement
    ? [element.x1, element.y1, element.x2, element.y2].map(end => end.baseVal.value) : [];
  const { fill, stroke } = getComputedStyle(element);
  const kind = isCircle ? 'circle' : 'rect';
  return { kind: ends.length > 0 ? 'line' : kind, rx, ry, points: transformed(ends, own),
    ink: inkOf(fill === 'none' || ends.length > 0 ? stroke : fill),
    matrix: toStage(element.parentElement), isSprite: element.matches('image, use') };
}

/** Returns the parts of a shape that an HTML element decides. An element in the flow of the text
 * is no shape, and neither is a box with no colour that has never been placed.
 * @param {HTMLElement} element */
function measureHtml(element) {
  const style = getComputedStyle(element);
  if (style.position === 'static' && style.transform === 'none' && style.translate === 'none') {
    return undefined;
  }
  const isPlaced = elements.placed.has(element);
  if (style.visibility !== 'visible' || (style.position === 'relative' && !isPlaced)) {
    return undefined;
  }
  const [rx, ry] = [element.offsetWidth / 2, element.offsetHeight / 2];
  const corner = style.borderTopLeftRadius;
  const cornerShare = parseFloat(corner) / (corner.endsWith('%') ? 100 : 2 * rx);
  const isCircle = cornerShare >= MIN_CORNER_SHARE && hasBallProportions(rx, ry);
  const ink = inkOf(style.backgroundColor);
  const isSprite = element.matches('img') || style.backgroundImage !== 'none';
  if (!isCircle && !isPlaced && !isSprite && (ink.alpha === 0 || element.textContent?.trim())) {
    return undefined;
  }
  return { kind: isCircle ? 'circle' : 'rect', rx, ry, points: [],
    ink: ink.alpha > 0 ? ink : PLAIN_INK, matrix: NO_TRANSFORM, isSprite };
}

/** @param {Element} element @param {number} order @returns {Shape[]} One shape, or none. */
function shapesOfElement(element, order) {
  const box = element.getBoundingClientRect();
  if (box.width + box.height === 0 && element.getClientRects().length === 0) return [];
  const { canvas, origin } = stageOf(element);
  const parts = element instanceof SVGGraphicsElement ? measureSvg(element, origin)
    : element instanceof HTMLElement && measureHtml(element);
  if (!parts) return [];
  const [x, y] = [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y]
    .map(value => Math.round(1000 * value) / 1000);
  const { kind, rx, ry, points, ink, matrix, isSprite } = parts;
  const shape = /** @type {Shape} */ ({ kind, x, y, r: 0, isSprite, rx, ry, points, ink, matrix,
    canvas, order, isNew: false, stays: false, track: undefined });
  shape.r = radiusIfRound(shape);
  return [shape];
}

/** Reads the elements again if the document has changed, unless the page draws on a canvas.
 * Returns whether it has read any shape. */
function readElements() {
  if (drawing.shown.size > 0 || hasDrawn()) {
    elements.shapes = [];
    return false;
  }
  if (!elements.isChanged) return false;
  // A transition runs in real time, so it would differ from run to run.
  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  const mayDrawLater = document.querySelector('canvas') !== null;
  const all = [...document.querySelectorAll(`body :not(${NO_SHAPES})`)].slice(0, MAX_ELEMENTS);
  elements.measured.clear();
  const found = all.flatMap((element, order) => shapesOfElement(element, order).map(shape => {
    const couldBeBall = elements.placed.has(element) || (shape.kind === 'circle' && !mayDrawLater);
    return { shape, couldBeBall: couldBeBall && shape.r > 0 };
  }));
  const stages = new Set(found.filter(each => each.couldBeBall).map(each => each.shape.canvas));
  for (const stage of elements.stages.values()) stage.isConnected = stages.has(stage);
  elements.shapes = found.map(each => each.shape).filter(shape => stages.has(shape.canvas));
  elements.isChanged = false;
  return elements.shapes.length > 0;
}

/** @param {MutationRecord[]} records */
function recordChanges(records) {
  for (const { type, target, addedNodes, removedNodes } of records) {
    const nodes = type === 'attributes' ? [target] : [...addedNodes, ...removedNodes];
    for (const node of nodes.filter(each => each instanceof Element)) {
      elements.isChanged = true;
      if (clock.now === 0) continue;
      elements.placed.add(node);
      if (!(node instanceof SVGGElement)) continue;
      for (const child of node.children) elements.placed.add(child);
    }
  }
}

function hookElements() {
  new MutationObserver(recordChanges)
    .observe(document, { subtree: true, childList: true, attributeFilter: PLACING_ATTRIBUTES });
  for (const { prototype } of [HTMLElement, SVGElement]) {
    beforeEachAccess(prototype, 'style', 'get', captureTimerScopes);
  }
  for (const method of ['setAttribute', 'setAttributeNS']) {
    beforeEachCall(Element.prototype, method, captureTimerScopes);
  }
  // A MutationObserver misses a change such as circle.cx.baseVal.value = 5.
  beforeEachAccess(SVGAnimatedLength.prototype, 'baseVal', 'get', () => {
    elements.isChanged ||= clock.timer !== undefined;
    captureTimerScopes();
  });
}
