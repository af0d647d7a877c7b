import { flag, integer, required, text } from '../../../commands/params';
import type { SeenExchange, TrafficQuery, TrafficVerdict } from '../../../companion/features/network/traffic-checks';
import type { Side } from '../../../companion/journal/traffic';
import { NOTHING, oneLine, type Output } from '../../../protocol/outcome';
import { checkMethod } from '../../../syntax/http-method';
import { urlPattern } from '../../../syntax/url-pattern';
import { formatDuration } from '../../../system/duration';
import { Failure } from '../../../system/errors';
import type { Support, Writer } from '../../export/writer';
import { checkStatus, command } from '../../command-support/define';
import { checkFailed, expectation, not } from '../../command-support/expectation';
import type { BrowserScope } from '../../command-support/scope';

const LONGEST_SHOWN = 200;

const SENT: Support = {
  setUp: `const sent = Array();
let firstNew = 0;
const countSockets = (tab = page) =>
  tab.on('websocket', (socket) => sent.push({ url: () => socket.url(), method: () => 'GET', postDataBuffer: () => null }));`,
  watch: `context.on('request', (request) => sent.push(request));
context.pages().forEach(countSockets);
context.on('page', countSockets);`,
};

const glob = required(text('GLOB', 'the end of the URL: * stops at a slash, ** does not'));
const filters = {
  method: text('METHOD', 'only with this method, such as POST'),
  body: text('TEXT', 'only if its body contains this text'),
  count: { ...integer('N', 'exactly this many (default: at least one)'), traits: ['can-pass-early' as const] },
  new: flag('count only what was sent since the last action began'),
  not,
};

function checkQuery(query: TrafficQuery): void {
  if (query.glob === '') throw new Failure('usage', 'GLOB is empty.');
  if (query.body === '') throw new Failure('usage', '--body is empty, and every body contains that.');
  if (query.not && query.count !== undefined)
    throw new Failure('usage', '--not does not go with --count. Give the number that you expect.');
  checkMethod(query.method);
  checkStatus(query.status);
}

function playwrightForm(side: Side, query: TrafficQuery, write: Writer): string {
  const { method, status, body, count } = query;
  write.use(SENT);
  if (query.new) write.beforeLastAction('firstNew = sent.length;');
  const bodyText = side === 'request' ? 'each.postDataBuffer()' : '(await response.body().catch(() => null))';
  const tests = [
    `new RegExp(${write.value(urlPattern(query.glob).source)}).test(each.url())`,
    method && `each.method() === ${write.value(method.toUpperCase())}`,
    side === 'response' && 'response',
    status && `String(response.status()).startsWith(${write.value(status.replace(/x+$/i, ''))})`,
    body && `${bodyText}?.includes(${write.value(body)})`,
  ];
  const exactly = query.not ? 0 : count;
  return `await expect.poll(async () => {
  let found = 0;
  for (const each of ${query.new ? 'sent.slice(firstNew)' : 'sent'}) {${side === 'response' ? '\n    const response = answers.get(each);' : ''}
    if (${tests.filter(Boolean).join(' && ')}) found++;
  }
  return found;
}${write.options({}, ', ')}).${exactly === undefined ? 'toBeGreaterThan(0)' : `toBe(${exactly})`};`;
}

const ANSWERS: Support = {
  setUp: 'const answers = new Map();',
  watch: "context.on('response', (response) => answers.set(response.request(), response));",
};

function expectedOf(side: Side, query: TrafficQuery): string {
  const { count, method, status, body } = query;
  const traits = [
    method && `method ${method.toUpperCase()}`,
    status && `status ${status}`,
    body && `${JSON.stringify(body)} in the body`,
  ].filter(Boolean);
  const amount = count === undefined ? `a ${side}` : `exactly ${count} ${side}${count === 1 ? '' : 's'}`;
  const described = traits.length > 0 ? `${amount} with ${traits.join(' and ')}` : amount;
  return `${query.not ? 'not: ' : ''}${described}${query.new ? ' since the last action began' : ''}`;
}

function actualOf({ secrets }: BrowserScope, side: Side, query: TrafficQuery, verdict: TrafficVerdict): string {
  const clip = (value: string): string => {
    const safe = secrets.redact(value);
    return safe.length > LONGEST_SHOWN ? `${safe.slice(0, LONGEST_SHOWN)}…` : safe;
  };
  const lineOf = ({ status, method, url, count, remark, body }: SeenExchange): string =>
    [status, method, clip(url), count > 1 && `(${count} times)`, remark && `(${remark})`]
      .concat(body === undefined ? [] : body === '' ? '(no body)' : clip(body))
      .filter(Boolean)
      .join(' ');
  const { found, open, unread, seen, urlSeen, notShown } = verdict;
  const none = `no ${side} ${side === 'request' ? 'to' : 'from'} such a URL`;
  return [
    !urlSeen && (seen.length > 0 ? `${none}; the latest others:` : none),
    urlSeen && query.count !== undefined && `${found}, of these:`,
    ...seen.map((each) => oneLine(lineOf(each))),
    notShown > 0 && `and ${notShown} earlier`,
    open + unread > 0 && `${open + unread} could not be judged, for want of an answer or a body`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function run(scope: BrowserScope, side: Side, query: TrafficQuery): Promise<Output> {
  const verdict = await scope.page('checkTraffic', { side, query });
  if (verdict.passed) return NOTHING;
  const tooMany = verdict.found > (query.count ?? 0);
  const subject = `expect ${side} ${query.glob} failed${tooMany ? '' : ` after ${formatDuration(scope.budget.action)}`}.`;
  throw checkFailed(subject, expectedOf(side, query), actualOf(scope, side, query, verdict));
}

export const trafficChecks = [
  command({
    ...expectation,
    name: 'expect request',
    summary: 'A page has sent a request to such a URL',
    example: `expect request /api/orders --method POST --body '"item":7' --count 1 --new`,
    params: { glob, ...filters },
    check: checkQuery,
    playwright: (args, write) => playwrightForm('request', args, write),
    run: (scope, args) => run(scope, 'request', args),
  }),
  command({
    ...expectation,
    name: 'expect response',
    summary: 'A response has come from such a URL, on any page so far',
    example: "expect response '**/api/orders' --status 201",
    params: { glob, status: text('STATUS', 'such as 200 or 2xx (default: any)'), ...filters },
    check: checkQuery,
    playwright(args, write) {
      write.use(ANSWERS);
      return playwrightForm('response', args, write);
    },
    run: (scope, args) => run(scope, 'response', args),
  }),
];
