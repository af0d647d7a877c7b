// The same 20 tests of TodoMVC as flows and for Playwright Test, on one worker and the headless shell.
import assert from 'node:assert';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, median, must, printTable, program, root, run, work } from './common.js';
import { inTurns, ratio } from './turns.js';

const TESTS = 20;
const FIELD = "getByPlaceholder('What needs to be done?')";

/** Each step as a flow's line and as Playwright's. */
function stepsOf(url, number) {
  const titles = [`Buy milk ${number}`, `Walk the dog ${number}`];
  const box = `getByRole('listitem').filter({ hasText: '${titles[0]}' }).getByRole('checkbox')`;
  const link = "getByRole('link', { name: 'Active' })";
  const [done, open] = titles.map((title) => `getByText('${title}')`);
  return [
    [`navigate ${url}`, `page.goto('${url}')`],
    ...titles.flatMap((title) => [
      [`fill "${FIELD}" '${title}'`, `page.${FIELD}.fill('${title}')`],
      ['press Enter', "page.keyboard.press('Enter')"],
    ]),
    [`check "${box}"`, `page.${box}.check()`],
    [`click "${link}"`, `page.${link}.click()`],
    [`expect hidden "${done}"`, `expect(page.${done}).toBeHidden()`],
    [`expect visible "${open}"`, `expect(page.${open}).toBeVisible()`],
    [
      `expect text "getByText('item left')" '1 item left'`,
      "expect(page.getByText('item left')).toHaveText('1 item left')",
    ],
  ];
}

function writeSuites(folder, url, executablePath) {
  mkdirSync(join(folder, 'flows'), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  const tests = Array.from({ length: TESTS }, (_, number) => {
    const steps = stepsOf(url, number);
    writeFileSync(join(folder, `flows/todo-${number}.flow`), steps.map(([line]) => line).join('\n'));
    return `test('todo ${number}', async ({ page }) => {\n${steps.map(([, code]) => `await ${code};`).join('\n')}\n});`;
  });
  writeFileSync(
    join(folder, 'todo.spec.js'),
    ["import { expect, test } from '@playwright/test';", ...tests].join('\n'),
  );
  const config = { testMatch: 'todo.spec.js', use: { launchOptions: { executablePath } } };
  writeFileSync(join(folder, 'playwright.config.js'), `export default ${JSON.stringify(config)};`);
}

export async function raceSuite(url) {
  const folder = join(work, 'suite');
  writeSuites(folder, url, (await cli('install', '--headless-shell')).stdout);
  const timed = (command, args) => async () => {
    const { ms, stdout } = await must(run(command, [...args, '--workers', '1'], { cwd: folder }));
    assert(stdout.includes(`${TESTS} passed`), stdout);
    return ms;
  };
  const flows = (...more) => timed(program, ['test', 'flows', ...more]);
  const playwright = (...more) => timed(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...more]);
  const shell = ['--browser', 'headless-shell'];
  const pairs = {
    'no report': [flows(...shell), playwright('--reporter', 'list')],
    'traced, in case of a failure': [
      flows(...shell, '--report', 'report'),
      playwright('--reporter', 'list,html', '--trace', 'retain-on-failure'),
    ],
  };
  const entries = Object.entries(pairs).flatMap(([name, [ours, theirs]]) => [
    [name, ours],
    [`Playwright Test, ${name}`, theirs],
  ]);
  const times = await inTurns({ ...Object.fromEntries(entries), full: flows() });
  const rows = Object.keys(pairs).map((name) => {
    const both = [name, `Playwright Test, ${name}`].map((each) => median(times[each]));
    return [name, ...both, ratio(...both)];
  });
  printTable(
    `${TESTS} tests on the headless shell, in ms`,
    ['', '`browsecli test`', 'Playwright Test', "× Playwright Test's time"],
    [...rows, ['no report, on full Chromium', median(times.full), '', '']],
  );
}
