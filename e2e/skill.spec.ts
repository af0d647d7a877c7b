import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const [AGENTS, CLAUDE] = ['.agents', '.claude'].map((folder) => `${folder}/skills/browsecli/SKILL.md`);

test('the skill is one page, and every command in it runs', async ({ box }) => {
  const skill = await box.ok('skill');
  expect(parse(skill.split('---\n')[1])).toEqual({
    name: 'browsecli',
    description: expect.stringMatching(/^.{100,1024}$/),
  });
  expect(skill.length).toBeLessThan(6000);
  const lines = [...skill.matchAll(/```sh\n([^`]*)\n```/g)].flatMap(([, block]) => block.split('\n'));
  expect(lines).toEqual(skill.match(/^browsecli .*/gm));

  const shop = box.spawn(process.execPath, [join(root, 'examples/shop/server.js'), '0']);
  const started = [shop];
  const firstLine = async ({ said }) => {
    await expect.poll(() => said.stdout).toContain('\n');
    return said.stdout.trim();
  };
  const printed = new Map<string, string>();
  try {
    const url = await firstLine(shop);
    for (const line of lines) {
      if (line.endsWith(' &')) {
        started.push(box.sh(`exec ${line.slice(0, -2)}`));
        printed.set(line, await firstLine(started.at(-1)));
        continue;
      }
      const { code, stdout, stderr } = await box.sh(line.replace('localhost:3000', url), {
        env: { PASSWORD: 'open sesame' },
      });
      expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
      printed.set(line, stdout);
    }
  } finally {
    for (const { child } of started) child.kill();
  }
  const outputOf = (start: string) => [...printed].find(([line]) => line.startsWith(`browsecli ${start}`))![1];
  expect(outputOf('snapshot -i')).toContain('link "Sign in" [ref=');
  expect(outputOf('click')).toContain('textbox "Email"');
  expect(outputOf('read')).toContain('# Welcome back');
  expect(outputOf('show')).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(outputOf('test')).toContain('1 passed');
  expect(box.read('orders.flow')).not.toContain('sesame');
});

test('skill --install writes to the top of the repository, and can be run again', async ({ box }) => {
  box.write('.git', '');
  box.write('src/app.js', '');
  const paths = [AGENTS, CLAUDE].map(box.path).join('\n');
  expect(await box.ok('skill', '--install', { cwd: box.path('src') })).toBe(paths);
  const [guide, installed] = [await box.ok('skill'), box.read(CLAUDE)];
  expect(installed.startsWith(guide)).toBe(true);
  expect(statSync(box.path(CLAUDE)).mode & 0o777).toBe(0o666 & ~process.umask());

  // One is from an older version, and the other was checked out on Windows.
  const older = '---\nname: browsecli\n---\nOlder advice.';
  const checksum = createHash('sha256').update(older).digest('hex').slice(0, 16);
  box.write(
    AGENTS,
    `${older}\n\n<!-- \`browsecli skill --install\` updates this file until it is edited. ${checksum} -->\n`,
  );
  const checkedOut = `\ufeff${installed.replaceAll('\n', '\r\n')}`;
  box.write(CLAUDE, checkedOut);
  expect(await box.ok('skill', '--install')).toBe(paths);
  expect([box.read(AGENTS), box.read(CLAUDE)]).toEqual([installed, checkedOut]);

  const saved = box.write('my skills/browsecli/SKILL.md', `${guide}\n`);
  expect(await box.json('skill', '--install', 'my skills')).toEqual([{ path: saved, bytes: statSync(saved).size }]);
  expect(box.read(saved)).toBe(installed);
});

test('skill --install destroys nothing', async ({ box }) => {
  const installed = box.read(await box.ok('skill', '--install', 'first'));
  for (const text of [installed.replace('Never add', 'Add'), `${installed}Our port is 8080.\n`, '# Ours\n']) {
    box.write(CLAUDE, text);
    expect(await box.fails(2, 'usage', 'skill', '--install')).toContain(`${box.path(CLAUDE)} was edited`);
    expect([box.read(CLAUDE), existsSync(box.path('.agents'))]).toEqual([text, false]);
  }
  mkdirSync(box.path('linked/browsecli'), { recursive: true });
  symlinkSync('missing', box.path('linked/browsecli/SKILL.md'));
  expect(await box.fails(2, 'usage', 'skill', '--install', 'linked')).toContain('not a regular file');
  expect(lstatSync(box.path('linked/browsecli/SKILL.md')).isSymbolicLink()).toBe(true);
  expect(await box.fails(2, 'usage', 'skill', '--install', box.write('file', 'kept'))).toContain('Cannot write');
  expect(await box.fails(2, 'usage', 'skill', 'first')).toContain('--install');
});
