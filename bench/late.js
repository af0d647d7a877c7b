import { LATE_PAGES, serveLatePages } from '../e2e/support/late-pages.js';
import { median, printTable } from './common.js';
import { agentBrowser, ourFunction, ours, playwrightCli } from './contestants.js';
import { forEach, inTurns, perform, ROUNDS, sum } from './turns.js';

const tools = [ours, ourFunction, agentBrowser, playwrightCli];

/** A command that fails is a wrong answer too, and its time counts. */
async function attempt(who, url, { steps, read, answer }) {
  const goingOn = { ...who, line: (step) => `{ ${who.line(step)} || true; }` };
  const [, ...results] = await perform(goingOn, [['navigate', url], ...steps, read]);
  const printed = results.at(-1).output.trim();
  return { right: [answer, JSON.stringify(answer)].includes(printed), ms: sum(results.map(({ ms }) => ms)) };
}

/** Acts and reads at once, on pages whose answer comes late. */
export async function raceLatePages() {
  const base = await serveLatePages();
  const scores = {};
  for (const [name, page] of Object.entries(LATE_PAGES)) {
    const results = await inTurns(forEach(tools, (who) => attempt(who, `${base}/${name}`, page)));
    scores[name] = Object.values(results).map((rounds) => ({
      right: rounds.filter(({ right }) => right).length,
      ms: median(rounds.map(({ ms }) => ms)),
    }));
  }
  const pages = Object.values(scores);
  const total = (at, field) => sum(pages.map((page) => page[at][field]));
  printTable(
    'Late effects: right answers, and ms for the actions and the read',
    ['', ...tools.flatMap(({ name }) => [name, 'ms'])],
    [
      ...Object.entries(scores).map(([name, page]) => [
        name,
        ...page.flatMap(({ right, ms }) => [`${right}/${ROUNDS}`, ms]),
      ]),
      ['all', ...tools.flatMap((_, at) => [`${total(at, 'right')}/${ROUNDS * pages.length}`, total(at, 'ms')])],
    ],
  );
}
