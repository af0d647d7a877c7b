import assert from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { startGitea } from '../scripts/apps/gitea.js';
import { median, printTable, quote, timeInBash, work } from './common.js';
import { browserPath, ourFunction, ours } from './contestants.js';
import { withLibrary } from './script.js';
import { forEach, inTurns, perform, ratio, sum } from './turns.js';

const button = (name) => `role=button[name="${name}"]`;
const read = (target, shows) => ({ step: ['get', 'text', target], shows });
const README = '# Field notes';

/** The steps of the suite in e2e/apps/gitea as one script, in selectors that Playwright takes too. `library` is for a step that it lacks. */
const giteaScript = (url, user) => [
  { step: ['navigate', `${url}/user/sign_up`] },
  { step: ['fill', '#user_name', user] },
  { step: ['fill', '#email', `${user}@example.com`] },
  { step: ['fill', '#password', 'correct-horse-7'] },
  { step: ['fill', '#retype', 'correct-horse-7'] },
  { step: ['click', button('Register Account')] },
  read('.flash-success', 'Account was successfully created'),
  { step: ['navigate', `${url}/repo/create`] },
  { step: ['fill', '#repo_name', 'notes'] },
  { step: ['click', '.dropdown:has([name=issue_labels])'] },
  { step: ['click', '.dropdown:has([name=issue_labels]) .item[data-value=Default]'] },
  { step: ['check', '[name=auto_init]'] },
  { step: ['click', button('Create Repository')] },
  read('#readme h1', 'notes'),
  { step: ['click', '#repo-files-table >> text=README.md'] },
  { step: ['click', 'a[href*="/_edit/"]'] },
  {
    step: ['fill', '.monaco-editor', README],
    async library(page) {
      await page.click('.monaco-editor');
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.insertText(README);
    },
  },
  { step: ['fill', '[name=commit_summary]', 'Rewrite the README'] },
  { step: ['click', '#commit-button'] },
  read('.file-view h1', 'Field notes'),
  { step: ['click', 'a.item[href$="/notes/issues"]'] },
  { step: ['click', 'role=link[name="New Issue"]'] },
  { step: ['fill', '#issue_title', 'The list is short'] },
  { step: ['fill', 'textarea[name=content]', 'It has **two** items.'] },
  { step: ['click', '.issue-sidebar-combo:has([name=label_ids]) .dropdown'] },
  { step: ['click', '.issue-sidebar-combo .menu .item:has-text("Something is not working")'] },
  { step: ['click', '#issue_title'] },
  { step: ['click', button('Create Issue')] },
  read('.comment .render-content strong', 'two'),
  read('.issue-content-right .labels-list .label', 'bug'),
];

async function stepByStep(who, script) {
  await perform(who, [['cookie-clear']]);
  return perform(
    who,
    script.map(({ step }) => step),
  );
}

async function asFlow(script) {
  writeFileSync(join(work, 'gitea.flow'), script.map(({ step }) => step.map(quote).join(' ')).join('\n'));
  await perform(ours, [['cookie-clear']]);
  const [{ ms, output }] = await timeInBash([ours.line(['run', 'gitea.flow', '--json'])], ours);
  const { steps } = JSON.parse(output).result;
  const overhead = (ms - sum(steps.map(({ durationMs }) => durationMs))) / steps.length;
  return steps.map(({ durationMs, result }) => ({ ms: durationMs + overhead, output: JSON.stringify(result) }));
}

async function inLibrary(page, script) {
  await page.context().clearCookies();
  const results = [];
  for (const { step, library = () => withLibrary(page, step) } of script) {
    const began = performance.now();
    results.push({ output: await library(page), ms: performance.now() - began });
  }
  return results;
}

/** Signs up, makes a repository, edits a file and opens an issue, beside plain Playwright. */
export async function raceGitea() {
  const gitea = await startGitea();
  const browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage();
  let users = 0;
  async function checked(play) {
    const script = giteaScript(gitea.url, `user${++users}`);
    const results = await play(script);
    script.forEach(({ step, shows = '' }, at) =>
      assert(String(results[at].output).includes(shows), `${step.join(' ')} lacks "${shows}":\n${results[at].output}`),
    );
    return results.map(({ ms }) => ms);
  }
  const times = await inTurns({
    ...forEach([ours, ourFunction], (who) => checked((script) => stepByStep(who, script))),
    'browsecli run': () => checked(asFlow),
    'Playwright library': () => checked((script) => inLibrary(page, script)),
  }).finally(() => Promise.all([browser.close(), gitea.stop()]));

  const names = Object.keys(times);
  const total = (name) => median(times[name].map(sum));
  const script = giteaScript('', 'user');
  printTable(
    `Gitea, ${script.length} commands`,
    ['', 'ms', "× Playwright's time"],
    names.map((name) => [name, total(name), ratio(total(name), total('Playwright library'))]),
  );
  printTable(
    'Each step on Gitea, in ms',
    ['', ...names],
    script.map(({ step }, at) => [
      `\`${step.join(' ').slice(0, 50)}\``,
      ...names.map((name) => median(times[name].map((round) => round[at]))),
    ]),
  );
}
