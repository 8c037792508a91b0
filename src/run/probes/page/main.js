// Starts carom's probe for web pages.
//
// The probe finds the page's balls, and writes them as a trace. carom joins the files of this
// folder into one function, and runs it before the page's own scripts. docs/probes.md explains the
// files and the words.
'use strict';

/** browser.c calls this once, with the user's options and the names of the nearby scripts.
 * @param {URLSearchParams} settings */
function start(settings) {
  requestedNames.push(...settings.get('ballsIn')?.match(/[^\s,+]+/g) ?? []);
  starter.isActive = settings.get('triesInput') === '1';
  outcome.isWanted = settings.get('verbose') === '1';
  pageActivity.nearbyScripts = settings.get('scripts')?.match(/[^/]+/g) ?? [];
  for (const name of Object.keys(window)) builtInNames.add(name);
  Object.defineProperty(window, '$carom', { value: { step, stall, addCall, addScope } });
  installRecording();
  hookPage();
  replaceClock();
  seedRandom(BigInt(settings.get('seed') ?? 0));
  hookLoads();
  hookCanvas();
  hookWebGL();
  hookElements();
}
