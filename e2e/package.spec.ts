import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

// Each starts in a copy of the sources. Only the second pays for the dev dependencies, which it gets as a user would.
const INSTALLS = {
  'npm pack': 'ln -s "$0/node_modules" .; npm install -g "./$(npm pack -s)"',
  'a git URL': `git init -q; git add -A; git -c user.name=test -c user.email=test@example.com commit -qm test
    npm install -g --install-links "git+file://$PWD"`,
};

for (const [name, install] of Object.entries(INSTALLS)) {
  test(`installed from ${name}, it is light and drives a page to a screenshot`, async ({ box, site }) => {
    test.slow();
    const tracked = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard'], {
      cwd: root,
      encoding: 'utf8',
    }).split('\n');
    for (const file of tracked)
      if (file && existsSync(join(root, file))) cpSync(join(root, file), box.path(`source/${file}`));
    const env = {
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      npm_config_prefix: box.path('prefix'),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    };
    const script = `set -e; (cd source; ${install}) >&2; rm -rf source
      npm ls -g --all --parseable >installed.txt
      browsecli() { prefix/bin/browsecli "$@"; }
      browsecli start --headless --userDataDir ./profile
      browsecli navigate ${site.page('<html lang=en><title>T</title><main><h1>Hi</h1><button>Sign in</button></main>').replace('http://', '')} >&2
      browsecli click 'text=Sign in'
      browsecli expect accessible
      browsecli screenshot --max-size 200
      browsecli stop`;
    const { code, stdout, stderr } = await box.spawn('bash', ['-c', script, root], { env });
    expect(code, stderr).toBe(0);
    expect(box.read(stdout.trim()).slice(1, 4)).toBe('PNG');
    expect(readdirSync(box.path('profile'))).toContain(onFirefox ? 'prefs.js' : 'Default');

    expect(box.read('prefix/bin/browsecli')).toMatch(process.platform === 'linux' ? /^#!\/bin\/sh/ : /node/);

    const installed = box
      .read('installed.txt')
      .split('\n')
      .filter((path) => path.includes('node_modules'));
    expect(installed).toContainEqual(expect.stringMatching(/\/sharp$/));
    expect(installed.length, installed.join('\n')).toBeLessThanOrEqual(20);

    const dist = box.path('prefix/lib/node_modules/browsecli/dist');
    const licences = box.read(`${dist}/THIRD-PARTY-LICENCES.txt`);
    const bundled = new Set(
      readdirSync(dist)
        .filter((file) => /\.c?js$/.test(file))
        .flatMap((file) => packagesIn(box.read(`${dist}/${file}`))),
    );
    expect(bundled).toContain('commander');
    expect([...bundled, 'axe-core'].filter((bundledName) => !licences.includes(`\n## ${bundledName} `))).toEqual([]);
  });
}

/** esbuild puts each module's path in a comment above its code. */
function packagesIn(bundle) {
  return [...bundle.matchAll(/^\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm)].map(([, name]) => name);
}

test('the lock file names no registry, so it works with any', () => {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  expect(Object.keys(packages).filter((path) => packages[path].resolved)).toEqual([]);
});
