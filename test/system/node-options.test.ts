import { expect, test } from 'vitest';
import { withoutModuleHooks } from '../../src/system/node-options';

const YARN = '--require "/my app/.pnp.cjs" --experimental-loader file:///my%20app/.pnp.loader.mjs';

test.each([
  ['', ''],
  ['--import tsx', ''],
  ['-r ./a.cjs --max-old-space-size=4096 --loader=ts-node/esm', '--max-old-space-size=4096'],
  ['--require "./my \\" hook.cjs"  --title "a b"', '--title "a b"'],
  ['"--import=./a b.mjs" --use-openssl-ca', '--use-openssl-ca'],
  ['--report-on-signal --require', '--report-on-signal'],
  [`${YARN} --import tsx`, YARN],
])('NODE_OPTIONS of %j leaves %j', (given, left) => {
  expect(withoutModuleHooks(given)).toBe(left);
});
