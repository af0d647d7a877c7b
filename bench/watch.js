// Times `test --watch` from the save of a flow to the first request of its test.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const SAVES = 10;
const OTHER_FLOWS = 1000;
const program = fileURLToPath(new URL('../dist/browsecli.cjs', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'watch-bench-'));
const requests = new EventEmitter();
const server = createServer((request, response) => {
  requests.emit(request.url);
  response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'in=1' }).end('<title>Shop</title>');
}).listen(0, '127.0.0.1');
await once(server, 'listening');

function save(name, text) {
  writeFileSync(join(folder, '.swap'), text);
  renameSync(join(folder, '.swap'), join(folder, name));
}

const requested = (path) => once(requests, path, { signal: AbortSignal.timeout(60_000) });
for (let at = 0; at < OTHER_FLOWS; at++) save(`other-${at}.flow`, 'navigate /\nexpect title Shop');
save('login.flow', 'navigate /login');
save('saved.flow', 'navigate /first');
const options = ['--grep', 'saved', '--setup', 'login.flow', '--base-url', `127.0.0.1:${server.address().port}`];
const watching = spawn(process.execPath, [program, 'test', '--watch', ...options], { cwd: folder, stdio: 'ignore' });
const ended = once(watching, 'exit');
try {
  await requested('/first');
  const cases = {
    'after a pass': 'expect title Shop',
    'after a failure': 'expect title No --timeout 0',
    'while a test waits': 'expect title No --timeout 1m',
  };
  for (const [name, line] of Object.entries(cases)) {
    const times = [];
    for (let at = 0; at <= SAVES; at++) {
      await delay(1000 + at * 13);
      const began = performance.now();
      save('saved.flow', `navigate /${at}\n${line}`);
      await requested(`/${at}`);
      // The first save follows a test of the case before.
      if (at > 0) times.push(Math.round(performance.now() - began));
    }
    times.sort((one, other) => one - other);
    console.log(`${name}: median ${times[SAVES / 2]} ms, worst ${times.at(-1)} ms`);
  }
} finally {
  watching.kill('SIGINT');
  await ended;
  server.close();
  rmSync(folder, { recursive: true });
}
