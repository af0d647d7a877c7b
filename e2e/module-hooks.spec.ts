import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const REGISTER = "require('node:module').register('data:text/javascript,');";

test('a module hook in NODE_OPTIONS does no harm, whether it is the kind that Yarn needs or not', async ({ box }) => {
  box.write('hook.cjs', `${REGISTER} if (/daemon|mcp/.test(process.argv[1])) console.log('not a message');`);
  const env = { NODE_OPTIONS: `--require "${box.write('.pnp.cjs', REGISTER)}" --require ./hook.cjs` };
  await box.ok('navigate', 'data:text/html,<h1>Hi', { env });
  expect(await box.ok('get', 'text', 'h1', { env })).toBe('Hi');
});

test('a configured server gets the hook, and is not taken for a changed one at the next call', async ({ box }) => {
  box.write('hook.cjs', "process.env.HOOKED = 'by ' + process.argv[1];");
  const server = join(root, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
  box.write('browsecli.yaml', JSON.stringify({ servers: { all: { command: process.execPath, args: [server] } } }));
  const env = { NODE_OPTIONS: '--require ./hook.cjs' };
  expect(await box.ok('all', 'get-env', { env })).toContain(`by ${server}`);
  expect(await box.ok('all', 'get-env', { env })).toContain(`by ${server}`);
});
