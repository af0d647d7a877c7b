// Starts the example shop, and drives it to a screenshot in a session of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const near = (path) => fileURLToPath(new URL(path, import.meta.url));

function browsecli(...args) {
  console.log(`$ browsecli ${args.map((word) => (/[ #]/.test(word) ? `'${word}'` : word)).join(' ')}`);
  execFileSync(process.execPath, [near('../dist/browsecli.cjs'), '--session', `demo-${process.pid}`, ...args], {
    stdio: 'inherit',
  });
}

const shop = spawn(process.execPath, [near('shop/server.js'), '0']);
try {
  const [url] = await once(shop.stdout, 'data');
  browsecli('start', '--headless', '--idle-timeout', '1m');
  browsecli('navigate', String(url).trim());
  browsecli('click', 'text=Sign in');
  browsecli('fill', '#email', 'ada@example.com');
  browsecli('fill', '#password', 'open sesame', '--submit');
  browsecli('expect', 'text', 'h1', 'Welcome back');
  browsecli('get', 'table', '#orders');
  browsecli('screenshot');
} finally {
  shop.kill();
  browsecli('stop');
}
