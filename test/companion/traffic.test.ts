import { expect, test } from 'vitest';
import { Traffic } from '../../src/companion/journal/traffic';

test('the traffic knows when it has forgotten something, of the session and of the last action', () => {
  const traffic = new Traffic();
  let sent = 0;
  const send = (count) => {
    for (let each = 0; each < count; each++) {
      const url = `/${sent++}`;
      traffic.addRequest({
        method: () => 'GET',
        url: () => url,
        existingResponse: () => null,
        serviceWorker: () => null,
      });
    }
    return [traffic.isWhole('request'), traffic.isWhole('request', true), traffic.isWhole('response')];
  };
  expect(send(10_000)).toEqual([true, true, true]);
  traffic.beginAction();
  expect(send(10_000)).toEqual([false, true, true]);
  expect(send(1)).toEqual([false, false, true]);
});
