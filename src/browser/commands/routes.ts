import { many, number, required, text } from '../../commands/params';
import { listOutput } from '../../protocol/outcome';
import { routeEffect } from '../../syntax/route-rule';
import { urlPattern } from '../../syntax/url-pattern';
import { Failure } from '../../system/errors';
import { inEveryContext } from '../export/every-context';
import type { Writer } from '../export/writer';
import { command } from './define';

const changesRoutes = { group: 'Network', need: 'ignores', recorded: true } as const;

/** The form in which a pattern is listed and looked up. Both forms match the same URLs. */
function onAnyHost(pattern: string): string {
  return pattern.replace(/^\//, '**/');
}

function writePattern(pattern: string, write: Writer): string {
  return `new RegExp(${write.value(urlPattern(onAnyHost(pattern)).source)})`;
}

export const routes = [
  command({
    ...changesRoutes,
    name: 'route',
    covers: 'route',
    summary: 'Answer the requests that match a pattern, or change their headers',
    details: 'It holds in every tab and context. With neither --status nor --body, the request is sent on.',
    traits: [],
    params: {
      pattern: required(text('PATTERN', 'as for `expect response`: /api/users, or **/*.{png,jpg}')),
      status: number('N', "the answer's HTTP status (default: 200)"),
      body: text('TEXT', "the answer's body"),
      contentType: text('TEXT', "the answer's Content-Type, such as application/json"),
      headers: many(text('TEXT', "a header for the answer or the request, as 'Name: value'")),
      removeHeaders: text('TEXT', 'the names of headers to take from the request, with commas between them'),
    },
    check: (args) => void routeEffect(args),
    async run(scope, args) {
      args.pattern = onAnyHost(args.pattern);
      await scope.page('addRoute', args);
      return { result: args };
    },
    playwright(args, write) {
      const { response, setHeaders, removeHeaders } = routeEffect(args);
      const all = `Object.entries({ ...route.request().headers(), ...${write.value(setHeaders)} })`;
      const kept =
        removeHeaders.length === 0 ? all : `${all}.filter(([name]) => !${write.value(removeHeaders)}.includes(name))`;
      const handling = response
        ? `fulfill(${write.value(response)})`
        : `fallback({ headers: Object.fromEntries(${kept}) })`;
      const urls = writePattern(args.pattern, write);
      return inEveryContext(`await context.route(${urls}, (route) => route.${handling});`, write);
    },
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
