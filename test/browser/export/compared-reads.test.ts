import { expect, test } from 'vitest';
import { Secrets } from '../../../src/artifacts/secrets';
import { toFlow } from '../../../src/browser/export/flow';
import { History } from '../../../src/browser/export/history';
import { allCommands } from '../../../src/cli/commands';

test('a read that is compared becomes a check in its own place, and any other comparison is counted', () => {
  const history = new History();
  const read = (name, args, text) => history.addRead(allCommands.get(name), args, new Map(), text);
  const compare = (actual, more = {}) => history.addComparison({ actual, text: actual, ...more }, allCommands);
  read('get count', { target: 'li' }, '2');
  history.add(allCommands.get('click'), { target: 'a' }, new Map());
  read('get text', { target: 'b' }, '2');
  read('get attr', { target: 'a', name: 'href' }, '/x');
  read('get url', {}, 'http://a/7');
  read('get text', { target: 'i' }, 'never compared');
  read('get html', { target: 'p' }, '<b>');
  for (const actual of ['2', '2', '<b>', 'unknown']) compare(actual);
  compare('/x', { text: '/y', not: true });
  compare('http://a/7', { text: '7', regex: true, soft: true });
  expect(toFlow(history.entries, { secrets: new Secrets(), folder: '/' }).text.trim().split('\n')).toEqual([
    'expect count li 2',
    'click a',
    'expect text b 2 --exact',
    'expect attr a href /y --not',
    'expect url 7 --regex --soft',
  ]);
  expect(history.comparisonsLeftOut).toBe(2);
});
