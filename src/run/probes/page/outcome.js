// Tells the user what each search has seen and chosen, if CAROM_VERBOSE is set.
'use strict';

const MAX_SAW_LINES = 40;

const outcome = {
  isWanted: false,
  /** The lines about the candidates at the latest report, or undefined before the first. */
  lastText: /** @type {string | undefined} */ (undefined),
  lineCount: 0,
};

/** Returns the reason why a candidate was not chosen, as a key of REASONS.
 * @param {Candidate} candidate @param {Candidate[]} chosen @param {Frame} frame
 * @returns {keyof typeof REASONS} */
function reasonAgainst(candidate, chosen, frame) {
  if (requestedNames.length > 0) return 'notRequested';
  if (EFFECT_NAME.test(nameOf(candidate))) return 'effect';
  if (PLAYER_NAME.test(nameOf(candidate))) return 'player';
  if (!isMoving(candidate) && !isWaiting(candidate, frame)) return 'still';
  const [own, best] = [candidate, chosen[0] ?? candidate].map(ballScore);
  const reasons = /** @type {const} */ (['effect', 'name', 'shape', 'oblong', 'drawing', 'fading']);
  return reasons[own.findIndex((value, index) => value < best[index])] ??
    (isMoving(candidate) ? 'elsewhere' : 'still');
}

/** Reports the shapes and the candidates, unless the last search had the same outcome.
 * @param {Frame} frame The last frame of a search. */
function reportOutcome(frame) {
  if (!outcome.isWanted) return;
  const chosen = chooseBalls(frame);
  const lines = [
    ...chosen.map(candidate => tookLine(candidate, frame)),
    ...candidates.filter(candidate => !chosen.includes(candidate))
      .map(candidate => passedOverLine(candidate, frame, reasonAgainst(candidate, chosen, frame))),
  ];
  // While there is no candidate, a change of the shapes is the only news.
  const text = lines.join() || shapesSentence(frame);
  if (text === outcome.lastText) return;
  outcome.lastText = text;
  for (const line of [`Frame ${frame.number}: ${shapesSentence(frame)}`, ...lines]) {
    if (outcome.lineCount++ < MAX_SAW_LINES) report('saw', line);
  }
}
