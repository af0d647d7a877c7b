import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { Level } from '../../companion/state/journal';
import { isRoutine, type RequestInfo } from '../../protocol/effects';
import { fileOutput, joinLines, listOutput, oneLine, valueOutput } from '../../protocol/outcome';
import { matchWithin } from '../../system/patterns';
import { statusMatches, urlPattern } from '../../syntax/url-pattern';
import { choice, flag, integer, required, text } from '../../commands/params';
import { checkPattern } from '../../syntax/text-test';
import { checkStatus, command, filename, printOrSave } from './define';

const LEVELS: Level[] = ['error', 'warning', 'info', 'debug'];

const all = flag('from all tabs and navigations, not just the current page');
const url = text('PATTERN', 'only those whose URL contains this text, or matches it as a glob');

function urlFilter(pattern: string | undefined): (entry: { url: string }) => boolean {
  if (pattern === undefined) return () => true;
  const matches = urlPattern(pattern);
  return (entry) => entry.url.includes(pattern) || matches.test(entry.url);
}

export function requestLine({ index, method, url: address, status, failure }: RequestInfo): string {
  return `${index} ${status ?? (failure ? 'failed' : 'pending')} ${method} ${address}${failure && !status ? ` (${failure})` : ''}`;
}

function headerLines(headers: Record<string, string>, indent = ''): string[] {
  return Object.entries(headers).map(([name, value]) => oneLine(`${indent}${name}: ${value}`));
}

export const logs = [
  command({
    name: 'console',
    covers: 'console_messages',
    group: 'Read',
    summary: "List the page's console messages and uncaught errors",
    traits: ['reads-once'],
    params: { level: choice(LEVELS, 'this level and those more severe (default: info)'), url, all, filename },
    async run(scope, args) {
      const level = args.level ?? scope.state.options.consoleLevel ?? 'info';
      const entries = (await scope.page('messages', args)).filter(
        (entry) => LEVELS.indexOf(entry.level) <= LEVELS.indexOf(level),
      );
      return printOrSave(
        scope,
        args.filename,
        listOutput(
          matchWithin(scope.budget.action, [args.url], () => entries.filter(urlFilter(args.url))),
          (entry) => `[${entry.type}] ${entry.text}`,
        ),
      );
    },
  }),
  command({
    name: 'requests',
    covers: 'network_requests',
    group: 'Network',
    summary: "List the page's requests, each with its number",
    example: 'requests --status 5xx --all',
    traits: ['reads-once'],
    params: {
      status: text('STATUS', 'only this status, such as 404 or 5xx'),
      url,
      filter: text('REGEX', 'only those whose URL matches'),
      static: flag('also the images, scripts, styles and fonts that loaded well; any filter implies it'),
      all,
      filename,
    },
    check({ status, filter }) {
      checkStatus(status);
      if (filter !== undefined) checkPattern(filter);
    },
    async run(scope, args) {
      const { status, filter } = args;
      const withStatic = args.static || (status ?? args.url ?? filter) !== undefined;
      const pattern = new RegExp(filter ?? '');
      const entries = (await scope.page('requests', args))
        .filter((entry) => withStatic || !isRoutine(entry))
        .filter((entry) => status === undefined || statusMatches(entry.status, status));
      const matching = matchWithin(scope.budget.action, [filter, args.url], () =>
        entries.filter((entry) => pattern.test(entry.url)).filter(urlFilter(args.url)),
      );
      return printOrSave(scope, args.filename, listOutput(matching, requestLine));
    },
  }),
  command({
    name: 'network-request',
    covers: 'network_request',
    group: 'Network',
    summary: "Print one request's headers, or a body",
    traits: ['reads-once'],
    params: {
      index: required(integer('N', 'its number in `requests`', 1)),
      part: choice(
        ['request-headers', 'request-body', 'response-headers', 'response-body'],
        'only this part; a binary body goes to a file',
      ),
      filename,
    },
    async run(scope, { index, part, filename: destination }) {
      if (part?.endsWith('body')) {
        const scratch = scope.scratch('body');
        await scope.page('saveBody', { index, of: part === 'request-body' ? 'request' : 'response', path: scratch });
        const body = await readFile(scratch);
        if (isUtf8(body) && !body.includes(0)) return printOrSave(scope, destination, valueOutput(body.toString()));
        return fileOutput(await scope.files.adopt({ destination, kind: 'body', suffix: '.bin' }, scratch));
      }
      const details = await scope.page('requestDetails', { index });
      const { requestHeaders, responseHeaders } = details;
      const headers = part && (part === 'request-headers' ? requestHeaders : responseHeaders);
      const lines = headers
        ? headerLines(headers)
        : [oneLine(requestLine(details)), ...headerLines(requestHeaders, '> '), ...headerLines(responseHeaders, '< ')];
      return printOrSave(scope, destination, { result: headers ?? details, text: joinLines(lines) });
    },
  }),
];
