import { duration, flag, integer, many, number, path, required, text } from '../../../commands/params';
import { listOutput } from '../../../protocol/outcome';
import { checkRule, routeEffect, type RouteRule } from '../../../syntax/route-rule';
import { urlPattern } from '../../../syntax/url-pattern';
import { Failure } from '../../../system/errors';
import { inEveryContext } from '../../export/every-context';
import type { Writer } from '../../export/writer';
import { command } from '../../command-support/define';
import { inspectHar } from './har-file';
import { requireRegularFile } from '../../command-support/regular-file';

const changesRoutes = { group: 'Network', need: 'ignores', recorded: true } as const;

/** The form in which a pattern is listed and looked up. Both forms match the same URLs. */
function onAnyHost(pattern: string): string {
  return pattern.replace(/^\//, '**/');
}

function writePattern(pattern: string, write: Writer): string {
  return `new RegExp(${write.value(urlPattern(onAnyHost(pattern)).source)})`;
}

function writeAnswer(rule: RouteRule, write: Writer): string {
  const { response, setHeaders, removeHeaders } = routeEffect(rule);
  if (rule.abort) return 'abort()';
  if (rule.file) return `fulfill({ ...${write.value(response)}, path: ${write.path(rule.file)} })`;
  if (response) return `fulfill(${write.value(response)})`;
  if (!rule.headers && removeHeaders.length === 0) return 'fallback()';
  const all = `Object.entries({ ...route.request().headers(), ...${write.value(setHeaders)} })`;
  const kept =
    removeHeaders.length === 0 ? all : `${all}.filter(([name]) => !${write.value(removeHeaders)}.includes(name))`;
  return `fallback({ headers: Object.fromEntries(${kept}) })`;
}

function writeRoute(rule: RouteRule, write: Writer): string {
  const { method, times, delay, har } = rule;
  const urls = writePattern(rule.pattern, write);
  const before = [
    method && `if (route.request().method() !== ${write.value(method.toUpperCase())}) return route.fallback();`,
    times && 'if (left-- <= 0) return route.fallback();',
    delay && `await new Promise((resume) => setTimeout(resume, ${delay}));`,
  ].filter(Boolean);
  const answer = `route.${writeAnswer(rule, write)}`;
  const handler =
    before.length > 0 ? `async (route) => {\n  ${before.join('\n  ')}\n  await ${answer};\n}` : `(route) => ${answer}`;
  const statements = [
    har && `await context.routeFromHAR(${write.path(har)}, { url: ${urls} });`,
    (!har || delay) && `await context.route(${urls}, ${handler});`,
  ];
  const code = inEveryContext(statements.filter(Boolean).join('\n'), write);
  // Playwright's own `times` would count in each context by itself.
  return times ? `{\n  let left = ${times};\n  ${code.replaceAll('\n', '\n  ')}\n}` : code;
}

export const routes = [
  command({
    ...changesRoutes,
    name: 'route',
    covers: 'route',
    summary: 'Answer, delay or fail the requests that match a pattern, or change their headers',
    details:
      'It holds in every tab and context. The latest route is asked first. One that gives no answer sends the request on.',
    traits: [],
    params: {
      pattern: required(text('PATTERN', 'as for `expect response`: /api/users, or **/*.{png,jpg}')),
      status: number('N', "the answer's HTTP status (default: 200)"),
      body: text('TEXT', "the answer's body"),
      contentType: text('TEXT', "the answer's Content-Type, such as application/json"),
      headers: many(text('TEXT', "a header for the answer or the request, as 'Name: value'")),
      removeHeaders: text('TEXT', 'the names of headers to take from the request, with commas between them'),
      file: path('FILE', 'answer with this file, and the Content-Type of its ending'),
      har: path('FILE', 'answer from this HAR file; a request that it lacks fails'),
      abort: flag('make the request fail, as when the network is down'),
      delay: duration('hold the request back for this long'),
      method: text('METHOD', 'only requests with this method, such as POST'),
      times: integer('N', 'only the next N requests, in all tabs and contexts together', 1),
    },
    check: checkRule,
    async run(scope, args) {
      const { response } = routeEffect(args);
      if (args.file) requireRegularFile(args.file);
      if (args.har) scope.notes.push(...inspectHar(args.har, urlPattern(args.pattern)));
      if (response && args.removeHeaders !== undefined)
        scope.notes.push('--remove-headers changes nothing here: a request that is answered is not sent on.');
      if (!response && args.contentType !== undefined)
        scope.notes.push('--content-type changes nothing without --status, --body or --file.');
      const acts = response ?? args.har ?? args.headers ?? args.removeHeaders ?? (args.abort || args.delay);
      if (!acts && (args.method ?? args.times))
        scope.notes.push('This route changes nothing: --method and --times only choose the requests.');
      args.pattern = onAnyHost(args.pattern);
      await scope.page('addRoute', args);
      return { result: args };
    },
    playwright: writeRoute,
  }),
  command({
    ...changesRoutes,
    name: 'unroute',
    covers: 'unroute',
    summary: 'Remove the routes with a pattern, or all of them',
    traits: [],
    params: { pattern: text('TEXT', 'the pattern that `route` was given') },
    async run(scope, args) {
      const pattern = args.pattern && onAnyHost(args.pattern);
      const removed = await scope.page('removeRoutes', { pattern });
      if (pattern !== undefined && removed === 0)
        throw new Failure('not-found', `No route has the pattern ${pattern}.`);
      return { result: { removed } };
    },
    playwright({ pattern }, write) {
      const removal = pattern === undefined ? 'unrouteAll()' : `unroute(${writePattern(pattern, write)})`;
      return inEveryContext(`await context.${removal};`, write);
    },
  }),
  command({
    name: 'route-list',
    covers: 'route_list',
    group: 'Network',
    summary: 'List the routes',
    traits: [],
    params: {},
    run: async (scope) =>
      listOutput(await scope.page('listRoutes'), ({ pattern, ...rest }) => `${pattern}  ${JSON.stringify(rest)}`),
  }),
];
