// Talks to carom. A page has no pipes, so browser.c passes the commands to step(), and takes the
// prints, the reports and the trace from the answer.
'use strict';

const MAX_PRINT_LENGTH = 4096; // carom keeps only the last so many characters of the prints.
const MAX_REPORT_LENGTH = 600;
// An answer has these characters percent-encoded: "%", spaces, and all but printable ASCII.
const UNSAFE_TEXT = /[^!-$&-~]+/g;

/** The text that has not been given to carom yet. */
const output = { prints: '', reports: '', trace: '' };

/** The commands that carom has sent so far. docs/probes.md lists their forms. */
const commands = {
  /** How many frames the page may make in all. */
  allowed: 0,
  /** @type {{frame: number, action: string, details: string}[]} The input that is still to come. */
  events: [],
  partialLine: '',
};

/** @param {string} text It is percent-encoded, and may end in the middle of a line. */
function readCommands(text) {
  const lines = (commands.partialLine + text).split('%0A');
  commands.partialLine = lines.pop() ?? '';
  for (const line of lines) {
    const [first, action, ...rest] = (new URLSearchParams(`a=${line}`).get('a') ?? '').split(' ');
    const details = rest.join(' ');
    if (first === 'run') commands.allowed = Number(action);
    else if (action) commands.events.push({ frame: Number(first), action, details });
  }
  commands.events.sort((first, second) => first.frame - second.frame);
}

/** Sends one line to carom; docs/probes.md lists the kinds.
 * @param {'note' | 'error' | 'uncaught' | 'did' | 'saw'} kind @param {string} text */
function report(kind, text) {
  output.reports += `${kind} ${text.replace(/\s+/g, ' ').slice(0, MAX_REPORT_LENGTH)}\n`;
}

/** Stores a line that the page has printed. @param {string} text */
function keepPrint(text) {
  output.prints = `${output.prints}${text}\n`.slice(-MAX_PRINT_LENGTH);
}

/** Returns all waiting output in the form that browser.c reads.
 * @param {string} state "more", "wait", or the exit status if the run has ended. */
function answer(state) {
  const texts = [output.prints, output.reports, output.trace]
    .map(text => text.replace(UNSAFE_TEXT,
      part => encodeURIComponent(part.replace(/\p{Surrogate}/gu, '?'))));
  Object.assign(output, { prints: '', reports: '', trace: '' });
  return [state, ...texts].join(' ');
}
