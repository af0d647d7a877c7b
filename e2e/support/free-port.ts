import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** For an app that `test` is to start, which must be told its port. */
export async function freePort(): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return String(port);
}
