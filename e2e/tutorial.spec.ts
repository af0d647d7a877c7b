import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { root } from './support/box';
import { expect, test } from './support/fixtures';
import { freePort } from './support/free-port';

const secrets = { PASSWORD: 'open sesame' };

/** The `run` steps of each machine of a workflow, but for the install. All share one folder, so no artifact travels. */
function commandsOf(workflow: string): string[] {
  return Object.values(parse(workflow).jobs).flatMap(({ strategy, env = {}, steps }) =>
    (strategy?.matrix.shard ?? ['']).flatMap((shard) =>
      steps
        .filter(({ run }) => run && !run.startsWith('npm ci'))
        .map(({ run }) => [...Object.entries(env).map(([name, value]) => `${name}='${value}'`), run].join(' '))
        .map((line) => line.replaceAll('${{ matrix.shard }}', shard))
        .map((line) => line.replace(/\$\{\{ secrets\.(\w+) \}\}/g, (_, name) => secrets[name])),
    ),
  );
}

test('the tutorial leads from an empty folder to a merged report', async ({ box }) => {
  const page = readFileSync(join(root, 'docs/tutorial.md'), 'utf8').replaceAll('3000', await freePort());
  const [install, ...blocks] = [...page.matchAll(/^(.*)\n\n```\w+\n([^]*?)^```/gm)];
  // Links stand in for the install, which package.spec.ts tests.
  expect(install[2]).toContain('npm install');
  box.write('package.json', '{}');
  mkdirSync(box.path('node_modules/.bin'), { recursive: true });
  symlinkSync(root, box.path('node_modules/browsecli'));
  symlinkSync(join(root, 'dist/bin/browsecli'), box.path('node_modules/.bin/browsecli'));

  const summaries: string[] = [];
  const run = async (script: string) => {
    const { code, stdout, stderr } = await box.sh(script, { env: { npm_config_offline: 'true' } });
    expect(code, script + stdout + stderr).toBe(0);
    summaries.push(/^\d+ passed/m.exec(stdout)?.[0]);
  };
  for (const [, lead, block] of blocks) {
    const [, verb, file] = /(write|add this line to) `(\S+)`:$/i.exec(lead) ?? [];
    if (file) box.write(file, block, { flag: /add/i.test(verb) ? 'a' : 'wx' });
    else await run(block);
  }
  for (const command of commandsOf(box.read('.github/workflows/flows.yml'))) await run(command);

  expect(summaries).toEqual([1, 4, 2, 2, 4].map((count) => `${count} passed`));
  expect(box.read('junit.xml').match(/<testcase /g)).toHaveLength(4);
  expect(box.read('report/index.html')).toContain('outage.flow');
});
