import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';
import { freePort } from './support/free-port';

const env = { npm_config_offline: 'true', PASSWORD: 'open sesame' };

/** Commands stand in for the reader's hands: the page gets the same trusted events from both. */
const READER = `click 'text=Sign in'
  click #email
  keyboard type ada@example.com
  press Tab
  keyboard type letmein
  press Enter
  click #cancel --dialog accept
  click text=Teapot --modifiers Alt --force`;

test('the tutorial leads from an empty folder through a mended recording to a suite', async ({ box }) => {
  const page = readFileSync(join(root, 'docs/tutorial.md'), 'utf8').replaceAll('3000', await freePort());
  const [install, ...blocks] = [...page.matchAll(/^(.*)\n\n```(\w+)\n([^]*?)^```/gm)];
  // Links stand in for the install, which package.spec.ts tests.
  expect(install[3]).toContain('npm install');
  box.write('package.json', '{}');
  mkdirSync(box.path('node_modules/.bin'), { recursive: true });
  symlinkSync(root, box.path('node_modules/browsecli'));
  symlinkSync(join(root, 'dist/bin/browsecli'), box.path('node_modules/.bin/browsecli'));

  let said = '';
  const summaries: string[] = [];
  const run = async (script: string) => {
    const { code, stdout, stderr } = await box.sh(script, { env });
    said = stdout + stderr;
    expect(code, script + said).toBe(Number(/# exits with (\d)/.exec(script)?.[1] ?? 0));
    summaries.push(...(stdout.match(/^(\d+ passed|passed +\S+$)/gm) ?? []));
  };
  const record = async (script: string) => {
    const recording = box.sh(script, { env });
    await expect.poll(() => recording.said.stderr, { timeout: 30_000 }).toContain('Recording into');
    await box.ok('run', '-', { input: READER }).finally(recording.ctrlC);
    expect((await recording).stderr).toContain('Recorded 6 steps');
    await box.expectNothingLeft();
  };
  for (const [, lead, language, block] of blocks) {
    const [, changed, from, to] = /^In `(\S+)`, change `(.+?)` to `(.+?)`/.exec(lead) ?? [];
    if (changed) box.write(changed, box.read(changed).replace(from, to));
    const [, verb, file] = /(write|add this line to|in) `(\S+)`:$/i.exec(lead) ?? [];
    if (verb === 'in') expect(box.read(file)).toBe(block);
    else if (file) box.write(file, block, { flag: /add/i.test(verb) ? 'a' : 'wx' });
    else if (language === 'text') for (const line of block.split('\n')) expect(said).toContain(line.trim());
    else await (block.includes('browsecli record') ? record(block) : run(block));
  }

  const mended = 'passed  flows/cancel.flow';
  expect(summaries).toEqual(['1 passed', '0 passed', mended, mended, '1 passed', '4 passed']);
  expect(box.read('report/index.html')).toContain('cancel.flow:5');
});
