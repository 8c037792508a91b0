// Searches for candidates, by comparing the numbers in all variables with the drawn shapes.
//
// A search is slow. So it starts only when a round shape moves or appears that no member explains,
// or while the page may have balls that match no shape.
'use strict';

const SEARCH_FRAMES = 3; // One search looks at this many frames, which show two moves.
const MAX_MEMBERS_TRIED = 24; // A quick first test uses about twice this many members.
const MAX_VIEWS_TRIED = 4;

const search = {
  /** @type {Group[]} All groups, while a search is under way. */
  groups: [],
  /** @type {Frame[]} The frames of the search that is under way. */
  frames: [],
  /** A search starts in the next frame. */
  isDue: true,
  /** The first frame in which the next search may be planned. */
  notBefore: 0,
  /** The frames between two searches. This doubles each time a search finds nothing. */
  pause: 1,
  /** The most unmatched shapes that have caused a search. Twice as many end the pause. */
  maxUnmatched: 0,
  /** Some frame has had a round shape. */
  hasSeenShapes: false,
};

/** Returns the pairs of fields whose names differ as x and y do. @param {Group} group */
function xyPairs({ fieldNames }) {
  const yOf = /** @type {Record<string, string>} */ ({ x: 'y', X: 'Y', 0: '1', left: 'top' });
  return fieldNames.flatMap((name, x) => [...name.matchAll(/[xX0]|left/g)]
    .map(({ 0: part, index = 0 }) =>
      [x, fieldNames.indexOf(name.slice(0, index) + yOf[part] + name.slice(index + part.length))])
    .filter(([, y]) => y >= 0));
}

/** Returns the pairs of fields that are named like a position. @param {Group} group */
function namedPositionPairs(group) {
  return xyPairs(group).filter(([x]) => !VELOCITY_FIELD.test(group.fieldNames[x]));
}

/** Returns the pairs of fields that could be a position. If no name has an x, any field and the
 * next field could be one.
 * @param {Group} group */
function positionPairs(group) {
  const named = namedPositionPairs(group);
  if (named.some(([x]) => /x/i.test(group.fieldNames[x]))) return named;
  return [...named, ...group.fieldNames.slice(1).map((_, x) => [x, x + 1])];
}

/** Returns one shape for each member that matches in both of the search's last two frames.
 * @param {Candidate} candidate */
function confirmedShapes(candidate) {
  const { identities } = candidate.group;
  const [, middle, last] = search.frames;
  const matches = (/** @type {object} */ identity) =>
    [last, middle].every(frame => matchedShapes(candidate, identity, frame).length > 0);
  const stride = Math.ceil(identities.length / MAX_MEMBERS_TRIED);
  const isTried = (/** @type {number} */ i) => i % stride === 0 || i < MAX_MEMBERS_TRIED;
  if (!identities.some((identity, index) => isTried(index) && matches(identity))) return [];
  const shapes = identities.filter(matches).map(each => matchedShapes(candidate, each, last)[0]);
  return [...new Set(shapes)];
}

/** Compares candidates for the same shapes. The highest score has the best fields.
 * @param {Candidate} candidate */
function matchScore(candidate) {
  const { group } = candidate;
  const shapes = confirmedShapes(candidate);
  const xName = group.fieldNames[candidate.x];
  const [isNoDecoration, isCalledBall, isCircle] = ballScore(candidate);
  return [
    shapes.filter(shape => shape.isNew).length,
    Number(velocityFields(candidate).length > 0),
    shapes.length,
    Number(group.kind === 'list'),
    isNoDecoration, isCalledBall, isCircle,
    -Number(OTHER_TIME_FIELD.test(xName)),
    -Number(candidate.byCorner),
    -group.paths[candidate.x].length,
    -xName.length,
  ];
}

/** Returns the views to try first: those of known candidates, and the canvas's own transforms.
 * If the page moves the origin to each thing that it draws, only the transform's scale is used.
 * @param {Shape[]} shapes */
function likelyViews(shapes) {
  const views = shapes.map(({ x, y, r, matrix: { a, b, d, e, f } }) => {
    const hasOwnOrigin = b !== 0 || isWithin({ x, y }, { x: e, y: f }, 1.5 * r);
    return hasOwnOrigin ? { ...PIXELS, sx: Math.hypot(a, b), sy: Math.hypot(a, b) }
      : { sx: a, sy: d, ox: e, oy: f };
  });
  const all = [...candidates.map(each => each.view), ...views.slice(-1), PIXELS, ...views];
  const distinct = new Map(all.map(view => [Object.values(view).join(), view]));
  return [...distinct.values()].slice(0, MAX_VIEWS_TRIED);
}

/** Accepts the best guess first, and then each guess that still matches free shapes.
 * @param {Candidate[]} guesses */
function acceptBest(guesses) {
  const confirmed = guesses.filter(candidate => confirmedShapes(candidate).length > 0);
  for (const each of confirmed) each.isOblong = confirmedShapes(each).every(isOblong);
  const ranked = confirmed
    .map(candidate => ({ candidate, score: matchScore(candidate) }))
    .sort((first, second) => compareScores(first.score, second.score));
  for (const { candidate } of ranked) {
    if (isRepeat(candidate) || confirmedShapes(candidate).length === 0) continue;
    if (candidate.group.kind !== 'scope' || explainsAllCircles(candidate, guesses)) {
      accept(candidate);
    }
  }
}

/**
 * Whether a candidate's scope has loose variables for every unmatched circle, in the same view.
 * If it has not, the variables may belong to a loop that computes where to draw each ball. They
 * then hold the last ball's position, but they are not a ball of their own.
 * @param {Candidate} candidate @param {Candidate[]} guesses
 */
function explainsAllCircles({ group, view }, guesses) {
  const circles = unmatchedCircles(search.frames[2]);
  const explained = guesses.filter(guess => guess.group === group && guess.view === view)
    .flatMap(confirmedShapes);
  return circles.length <= 1 || circles.every(circle => isAttached(circle, explained));
}

/** Whether an accepted candidate already has these members, and the new one matches only another
 * shape that is drawn with them.
 * @param {Candidate} candidate */
function isRepeat(candidate) {
  const { kind, identities } = candidate.group;
  return candidates.filter(old => old.shapeKind === candidate.shapeKind).some(old => {
    const sharesMembers = identities.some(identity => old.tracks.has(identity));
    if (nameOf(old) !== nameOf(candidate)) return kind === 'object' && sharesMembers;
    const isOldDrawn = [...search.frames[2].bodies.keys()].some(track => track.candidate === old);
    return sharesMembers ? isOldDrawn || isMoving(old) : isOldDrawn && kind !== 'list';
  });
}

/** @param {Candidate} candidate */
function accept(candidate) {
  candidates.push(candidate);
  for (const frame of search.frames) updateTracks(candidate, frame);
}

/** Returns a guess for every group, pair of fields, view and kind of shape.
 * @param {Shape[]} shapes @param {View[]} views */
function guessesFor(shapes, views) {
  const kinds = [...new Set(shapes.map(shape => shape.kind))];
  return search.groups.flatMap(group => positionPairs(group).flatMap(pair =>
    views.flatMap(view => kinds.flatMap(kind =>
      [false, true].map(byCorner => makeCandidate(group, pair, view, kind, byCorner))))));
}

/** Whether --balls-in names a variable that has no candidate yet. */
function lacksRequestedCandidate() {
  return requestedNames.length > 0 && requestedCandidates().length === 0;
}

/** Accepts the group that --balls-in names, even though no shape matches its members. */
function acceptRequestedGroup() {
  const group = search.groups.find(each =>
    isRequestedName(each.name) && namedPositionPairs(each).length > 0);
  if (group) accept(makeCandidate(group, namedPositionPairs(group)[0], PIXELS, 'none'));
}

/** Tries the known views first, then other scales, and last the drawn circles themselves.
 * @param {Frame} frame */
function endSearch(frame) {
  const countBefore = candidates.length;
  const free = frame.roundShapes.filter(shape => !shape.track);
  acceptBest(guessesFor(free, likelyViews(free)));
  const countUnscaled = candidates.length;
  if (unmatchedShapes(frame).length > 0) {
    acceptBest(search.groups.flatMap(group =>
      positionPairs(group).flatMap(pair => scaledGuesses(group, pair))
        .filter(candidate => 2 * confirmedShapes(candidate).length > group.identities.length)));
    acceptBest(guessesFor(free, candidates.slice(countUnscaled).map(each => each.view)));
  }
  if (requestedNames.length === 0 && lacksUnseenBalls(frame)) acceptUnseen();
  search.pause = candidates.length > countBefore ? 1 : Math.min(2 * search.pause, MAX_SEARCH_PAUSE);
  const isExplained = elements.shapes.length > 0 && candidates.some(each => each.unseen);
  if (unmatchedCircles(frame).length > 0 && !candidates.some(isFromDrawing) && !isExplained) {
    accept(makeCandidate(DRAWING_GROUP, [0, 1], PIXELS, 'circle'));
  }
  if (lacksRequestedCandidate()) acceptRequestedGroup();
  reportOutcome(frame);
  search.notBefore = frame.number + search.pause;
  search.groups = [];
  search.frames = [];
  forgetMovers();
}

/** Decides whether a search starts in the next frame. @param {Frame} frame */
function planSearch(frame) {
  const unmatched = unmatchedShapes(frame);
  const isPaused = frame.number < search.notBefore && unmatched.length <= 2 * search.maxUnmatched;
  const lacksBalls = lacksRequestedCandidate() || lacksUnseenBalls(frame);
  if (isPaused || (unmatched.length === 0 && !lacksBalls)) return;
  search.maxUnmatched = Math.max(search.maxUnmatched, unmatched.length);
  search.isDue = true;
  if (unmatched.every(shape => isStage(shape.canvas))) scopes.timerPausesLeft = MAX_TIMER_PAUSES;
  drawing.pauseAt = (unmatched.find(shape => shape.kind === 'circle') ?? unmatched[0])?.order ?? 0;
}

/** Starts a new search at the first round shapes, in place of any search for unseen balls.
 * @param {Frame} frame */
function restartAtFirstShapes(frame) {
  if (search.hasSeenShapes || frame.roundShapes.length === 0) return;
  search.hasSeenShapes = true;
  Object.assign(search, { groups: [], frames: [], isDue: true, pause: 1 });
  forgetMovers();
}

/** Matches the round shapes of a new frame with members, and moves the search on.
 * @param {Frame} frame */
function matchFrame(frame) {
  restartAtFirstShapes(frame);
  if (staging.hasBegun) Object.assign(search, { groups: [], frames: [], isDue: false });
  if (search.isDue) {
    search.groups = findGroups();
    Object.assign(scopes, { timerPausesLeft: 0, pausedTimer: undefined });
    search.isDue = false;
    search.frames = [frame];
  } else if (search.frames.length > 0) {
    search.frames.push(frame);
  }
  const groups = new Set([...candidates.map(each => each.group), ...search.groups]);
  for (const group of groups) readGroup(group, frame);
  candidates.sort((first, second) => Number(isFromDrawing(first)) - Number(isFromDrawing(second)));
  for (const candidate of candidates) updateTracks(candidate, frame);
  if (search.frames.length === SEARCH_FRAMES - 1) chooseMovers(frame);
  if (search.frames.length === SEARCH_FRAMES) endSearch(frame);
  if (search.frames.length === 0 && !search.isDue && !staging.hasBegun) planSearch(frame);
}
