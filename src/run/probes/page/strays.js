// The round marks that nobody owns. They call for a search, and as a last resort are the balls.
'use strict';

/** @type {Group} */
const DRAWN_GROUP = { name: 'drawing', kind: 'drawn', members: () => [], routes: [['x'], ['y']],
  fields: ['x', 'y'], type: '', keys: [] };

/** Whether a mark is part of a ball, such as its shine or shadow.
 * @param {Mark} mark @param {Mark[]} balls */
function isAttached(mark, balls) {
  return balls.some(ball => isWithin(mark, ball, 1.2 * ball.rx));
}

/** The round marks that have moved or appeared, and that no owner accounts for.
 * @param {Frame} frame */
function straysOf(frame) {
  const strays = frame.round.filter(mark => mark.isFresh && !mark.owner);
  const moving = strays.length > 0 ? frame.round.filter(mark => mark.isFresh && mark.owner) : [];
  return strays.filter(mark => !isAttached(mark, moving));
}

/** Leaves out what is drawn on the circle before it, such as a shine. @param {Mark[]} circles */
function outermost(circles) {
  /** @type {Mark[]} */
  const kept = [];
  for (const mark of circles) {
    const { x, y, rx } = kept.at(-1) ?? { x: NaN, y: NaN, rx: NaN };
    if (!(Math.hypot(mark.x - x, mark.y - y) + mark.rx < rx + REACH)) kept.push(mark);
  }
  return kept;
}

/** One circle for each stray thing, which may be drawn as several. @param {Frame} frame */
function strayCircles(frame) {
  return outermost(straysOf(frame).filter(mark => mark.kind === 'circle'));
}

/** @param {Claim} claim */
function isOfDrawing(claim) {
  return claim.group === DRAWN_GROUP;
}

/**
 * The last resort, for balls in private fields or in a closure each: the circles that nobody owns
 * are the members. They keep their places in the order of drawing, unless their number changes.
 * @param {Frame} frame @returns {Map<object, Mark>}
 */
function sampleDrawing(frame) {
  const owned = frame.round.filter(mark => mark.owner && mark.isFresh);
  const circles = outermost(frame.round.filter(mark => mark.kind === 'circle' && !mark.owner))
    .filter(mark => !isAttached(mark, owned));
  const earlier = [...frame.before?.samples.get(DRAWN_GROUP) ?? []];
  const isSameCount = earlier.length === circles.length;
  const marks = new Map(circles.map((mark, index) => {
    if (isSameCount) return [earlier[index][0], mark];
    const gaps = earlier.map(([, [x, y]]) => Math.hypot(mark.x - x, mark.y - y));
    const least = Math.min(...gaps);
    return [least < 2 * mark.rx ? earlier.splice(gaps.indexOf(least), 1)[0][0] : {}, mark];
  }));
  frame.samples.set(DRAWN_GROUP, new Map([...marks].map(([key, { x, y }]) => [key, [x, y]])));
  return marks;
}
