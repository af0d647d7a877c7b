// Loads and reads the pages of Django's admin site, each of which begins with a CSS transition.
import assert from 'node:assert';
import { chromium } from 'playwright-core';
import { DJANGO_ADMIN, startDjango } from '../scripts/apps/django.js';
import { median, printTable } from './common.js';
import { browserPath, ourFunction, ours } from './contestants.js';
import { withLibrary } from './script.js';
import { forEach, inTurns, perform, ratio, sum } from './turns.js';

const PAGES = {
  '': 'Site administration',
  'auth/user/': 'clerk29',
  'auth/user/2/change/': 'Change user',
  'auth/group/': 'Packers',
  'auth/group/add/': 'Add group',
};

export async function raceTransitions() {
  const app = await startDjango();
  const browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage();
  const urlOf = (path) => new URL(`/admin/${path}`, app.url).href;
  const inLibrary = async (steps) => {
    const results = [];
    for (const step of steps) {
      const began = performance.now();
      results.push({ output: await withLibrary(page, step), ms: performance.now() - began });
    }
    return results;
  };
  const signIn = [
    ['navigate', urlOf('')],
    ['fill', '#id_username', DJANGO_ADMIN.name],
    ['fill', '#id_password', DJANGO_ADMIN.password],
    ['click', '[type=submit]'],
    ['get', 'text', '#user-tools'],
  ];
  const steps = Object.keys(PAGES).flatMap((path) => [
    ['navigate', urlOf(path)],
    ['get', 'text', '#content'],
  ]);
  const checked = (results) => {
    Object.values(PAGES).forEach((shows, at) => assert(results[2 * at + 1].output.includes(shows), `No "${shows}"`));
    return sum(results.map(({ ms }) => ms));
  };
  const race = async () => {
    await perform(ours, signIn);
    await inLibrary(signIn);
    return inTurns({
      ...forEach([ours, ourFunction], (who) => perform(who, steps).then(checked)),
      library: () => inLibrary(steps).then(checked),
    });
  };
  const times = await race().finally(() => Promise.all([browser.close(), app.stop()]));
  printTable(
    `Django's admin, ${steps.length / 2} pages loaded and read`,
    ['', 'ms', "× Playwright's time"],
    Object.entries(times).map(([name, rounds]) => [name, median(rounds), ratio(median(rounds), median(times.library))]),
  );
}
