import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const SOURCES = {
  'npm pack': 'cp -R "$0/dist" source; npm pack --ignore-scripts ./source >/dev/null; echo "$PWD"/browsecli-*.tgz',
  'a git URL':
    'git -C source init -q; git -C source add -A; git -C source -c user.name=test -c user.email=test@example.com commit -qm test; echo "git+file://$PWD/source"',
};

for (const [name, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it drives a page to a screenshot`, async ({ box, site }) => {
    test.slow();
    const tracked = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard'], {
      cwd: root,
      encoding: 'utf8',
    }).split('\n');
    for (const file of tracked)
      if (file && existsSync(join(root, file))) cpSync(join(root, file), box.path(`source/${file}`));
    box.write('app/package.json', '{}');
    const { NODE_EXTRA_CA_CERTS } = process.env;
    const script = `set -e; from=$(set -e; ${prepare}); cd app; npm install --prefer-offline --no-audit --no-fund "$from" >&2; rm -rf ../source
      PATH="$PWD/node_modules/.bin:$PATH"
      browsecli start --headless --userDataDir ./profile
      browsecli navigate ${site.page('<html lang=en><title>T</title><main><h1>Hi</h1><button>Sign in</button></main>').replace('http://', '')} >&2
      browsecli click 'text=Sign in'
      browsecli expect accessible
      browsecli screenshot --max-size 200
      browsecli stop`;
    const { code, stdout, stderr } = await box.spawn('bash', ['-c', script, root], { env: { NODE_EXTRA_CA_CERTS } });
    expect(code, stderr).toBe(0);
    expect(box.read(stdout.trim()).slice(1, 4)).toBe('PNG');
    expect(readdirSync(box.path('app/profile'))).toContain('Default');
  });
}
