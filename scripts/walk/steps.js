import { setTimeout as delay } from 'node:timers/promises';
import { chooser, controlsIn, seeded } from './choose.js';
import { idleTime, lateWords } from './judge.js';

const HOME_EVERY = 12;
const LONG_IDLE_MS = 1500;
const ROUTINE_NOTE = /^(No dialog opened|The URL is now)/;

const CHANGES = `window[Symbol.for('walk')]`;
const WATCH = `if (!${CHANGES}) {
  const changes = (${CHANGES} = []);
  new MutationObserver(() => changes.push(Date.now()) > 2000 && changes.shift())
    .observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}`;

// A second opinion on a refusal, which shares no code with the product.
const WHY_UNREACHABLE = `(element) => {
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const parts = [0.1, 0.5, 0.9];
  const hits = parts.flatMap((a) => parts.map((b) => element.getRootNode().elementFromPoint(x + a * width, y + b * height)));
  if (hits.some((hit) => element.contains(hit) || hit?.closest('label')?.control === element)) return '';
  return hits[4] ? 'under ' + hits[4].cloneNode().outerHTML.slice(0, 80) : 'off the screen';
}`;

const oneLine = ({ error }) => error.message.replace(/\s+/g, ' ').slice(0, 300);

export const emptyTally = () => ({ steps: 0, stale: 0, refused: 0, unreachable: 0, unread: 0, waitedMs: 0, idleMs: 0 });

/** Walks from `home`, and counts in `tally`. `cli` runs a command, and `report(kind, text, step)` takes each finding. */
export async function walk({ cli, report, tally, home, steps, seed, pauseMs, avoid }) {
  const choose = chooser(seeded(seed));
  const { origin } = new URL(home);
  const goHome = { label: 'the first page', args: ['navigate', home] };

  async function next(step) {
    const url = (await cli('get', 'url', '--now')).result ?? '';
    if (step % HOME_EVERY === 1 || !url.startsWith(`${origin}/`)) return goHome;
    const { result } = await cli('snapshot', '--interactive');
    const chosen = choose(controlsIn(result?.snapshot ?? '', avoid));
    return chosen ? { ...chosen, label: `${chosen.label} on ${url.slice(origin.length, origin.length + 60)}` } : goHome;
  }

  async function take({ label, args }, step) {
    const found = (kind, text) => {
      if (kind in tally) tally[kind]++;
      return report(kind, `${args[0]} ${label}: ${text}`, step);
    };
    const began = Date.now();
    const acted = await cli(...args, '--dialog', 'accept');
    if (!acted.ok) {
      const why = args[0] !== 'navigate' && (await cli('eval', WHY_UNREACHABLE, '--target', args[1], '--now')).result;
      return found(why ? 'unreachable' : 'refused', `${why ? `(${why}) ` : ''}${oneLine(acted)}`);
    }
    const first = await cli('get', 'text', 'body');
    const ended = Date.now();
    await delay(pauseMs);
    const later = await cli('get', 'text', 'body', '--now');
    const changes = (await cli('eval', CHANGES, '--now')).result ?? [];
    const idle = idleTime(began, ended, changes);
    tally.waitedMs += ended - began;
    tally.idleMs += idle;
    if (!first.ok) return found('unread', oneLine(first));
    const notes = [...acted.notes, ...first.notes].filter((note) => !ROUTINE_NOTE.test(note)).join(' ');
    const late = lateWords(first.result, later.result ?? '');
    const gap = changes.find((at) => at > ended) - ended;
    const when = `the read ended at ${ended - began} ms${gap ? `, and the page changed ${gap} ms later` : ''}`;
    if (late.length > 0) await found('stale', `it lacked "${late.slice(0, 12).join(' ')}"; ${when}. ${notes}`);
    else if (idle > LONG_IDLE_MS) await found('idle', `${idle} of ${ended - began} ms. ${notes}`);
  }

  const watching = await cli('run-code', `(page) => page.addInitScript(${JSON.stringify(WATCH)}).then(() => {})`);
  if (!watching.ok) throw new Error(watching.error.message);
  for (let step = 1; step <= steps; tally.steps = step++) await take(await next(step), step);
}
