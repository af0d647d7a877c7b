import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const page = readFileSync(join(root, 'docs/suites.md'), 'utf8');
const [github, gitlab] = [...page.slice(page.indexOf('## In CI')).matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, text]) =>
  parse(text),
);

// The lines of each machine, in order. All share one folder here, so no artifact travels.
const githubLines = Object.values(github.jobs).flatMap(({ strategy, steps }) =>
  (strategy?.matrix.shard ?? ['']).flatMap((shard) =>
    steps.flatMap(({ run }) => run?.replaceAll('${{ matrix.shard }}', shard) ?? []),
  ),
);
const gitlabLines = [gitlab.flows, gitlab.report].flatMap(({ parallel = 1, script }) =>
  Array.from({ length: parallel }, (_, at) =>
    script.map((line) => line.replaceAll('$CI_NODE_INDEX', at + 1).replaceAll('$CI_NODE_TOTAL', parallel)),
  ).flat(),
);

test('the CI examples run the shards and merge their reports', async ({ box }) => {
  expect(gitlabLines).toEqual(githubLines);
  box.write('browsecli.yaml', 'test: { paths: [flows] }');
  for (const name of ['a', 'b']) box.write(`flows/${name}.flow`, `navigate data:text/html,${name}`);
  const script = githubLines.join('\n').replaceAll('npm ci', ':').replaceAll('npx ', '');
  const { code, stderr } = await box.sh(script);
  expect(code, stderr).toBe(0);
  expect(box.read('junit.xml').match(/<testcase /g)).toHaveLength(2);
  expect(box.read('report/index.html')).toContain('b.flow');
});
