import { timeInBash } from './common.js';
import { agentBrowser, playwrightCli } from './contestants.js';

export const ROUNDS = Number(process.env.ROUNDS ?? 9);

export const perform = (who, steps) => timeInBash(steps.map(who.line), who);

/** A peer's wrong answers are counted, and the round is run again. One of ours ends the benchmark. */
export const wrongRuns = {};
async function untilRight(name, attempt) {
  const isPeer = [agentBrowser, playwrightCli].some((peer) => name.startsWith(peer.name));
  for (; ; wrongRuns[name]++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPeer || wrongRuns[name] >= ROUNDS * 10) throw error;
      console.error(`${name} is run again: ${error.message.split('\n')[0]}`);
    }
  }
}

/** Gives each entry's results by round. A first round warms up, and the order turns so that none always follows another. */
export async function inTurns(entries, rounds = ROUNDS) {
  const names = Object.keys(entries);
  const results = Object.fromEntries(names.map((name) => [name, []]));
  for (const name of names) wrongRuns[name] = 0;
  for (let round = 0; round <= rounds; round++) {
    for (const name of round % 2 ? names : names.toReversed()) {
      const result = await untilRight(name, entries[name]);
      if (round > 0) results[name].push(result);
    }
  }
  return results;
}

export const forEach = (list, work) => Object.fromEntries(list.map((who) => [who.name, () => work(who)]));
export const sum = (values) => values.reduce((a, b) => a + b);
export const ratio = (a, b) => (a / b).toFixed(2);
