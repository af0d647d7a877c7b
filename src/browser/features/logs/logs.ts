import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { Level } from '../../../companion/journal/journal';
import { hasFailed, isRoutine, type RequestInfo } from '../../../protocol/effects';
import { fileOutput, joinLines, listOutput, oneLine, valueOutput } from '../../../protocol/outcome';
import { matchWithin } from '../../../system/patterns';
import { statusMatches, urlPattern } from '../../../syntax/url-pattern';
import { choice, flag, integer, required, text } from '../../../commands/params';
import { formatFrame, stackLines, withoutFrames } from '../../../syntax/stack';
import { checkPattern } from '../../../syntax/text-test';
import { checkStatus, command, filename, printOrSave } from '../../command-support/define';
import type { BrowserScope } from '../../command-support/scope';

const LEVELS: Level[] = ['error', 'warning', 'info', 'debug'];

const LONGEST_BODY_SHOWN = 2000;

const all = flag('from all tabs and navigations, not just the current page');
const clear = flag('then forget them; with a filter, only those that were listed');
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

function indexesOf(entries: { index: number }[]): number[] {
  return entries.map(({ index }) => index);
}

/** Secrets go before the cut, which could leave half of one. */
function startOfBody(scope: BrowserScope, body: string | undefined, part: string): string | undefined {
  const safe = body && scope.secrets.redact(body);
  if (!safe || safe.length <= LONGEST_BODY_SHOWN) return safe;
  return `${safe.slice(0, LONGEST_BODY_SHOWN).toWellFormed()}… [cut: --part ${part} prints the whole]`;
}

function bodyLines(body: string | undefined, indent: string): string[] {
  return body === undefined
    ? []
    : [
        indent.trim(),
        ...body
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => oneLine(indent + line)),
      ];
}

export const logs = [
  command({
    name: 'console',
    covers: 'console_messages',
    group: 'Read',
    summary: "List the page's console messages and uncaught errors, with their stacks",
    traits: ['reads-once', 'shows'],
    params: { level: choice(LEVELS, 'this level and those more severe (default: info)'), url, all, clear, filename },
    async run(scope, args) {
      const level = args.level ?? scope.state.options.consoleLevel ?? 'info';
      const every = await scope.page('messages', args);
      const severe = every.filter((entry) => LEVELS.indexOf(entry.level) <= LEVELS.indexOf(level));
      const listed = matchWithin(scope.budget.action, [args.url], () => severe.filter(urlFilter(args.url)));
      const stacks = listed.length > 0 ? await scope.page('stacks', { indexes: indexesOf(listed) }) : {};
      const result = listed.map(({ index, ...entry }) => ({ ...entry, stack: stacks[index]?.map(formatFrame) }));
      const lines = listed.flatMap(({ type, text: said, index }) => [
        `[${type}] ${stacks[index] ? withoutFrames(said) : said}`,
        ...stackLines(stacks[index] ?? []).map((line) => `    ${line}`),
      ]);
      const output = await printOrSave(scope, args.filename, { result, text: joinLines(lines.map(oneLine)) });
      const filtered = (args.level ?? args.url) !== undefined;
      if (args.clear) await scope.page('clearLog', { of: 'messages', indexes: indexesOf(filtered ? listed : every) });
      return output;
    },
  }),
  command({
    name: 'requests',
    covers: 'network_requests',
    group: 'Network',
    summary: "List the page's requests, each with its number",
    example: 'requests --status 5xx --all',
    traits: ['reads-once', 'shows'],
    params: {
      status: text('STATUS', 'only this status, such as 404 or 5xx'),
      url,
      filter: text('REGEX', 'only those whose URL matches'),
      static: flag('also the images, scripts, styles and fonts that loaded well; any filter implies it'),
      all,
      clear,
      filename,
    },
    check({ status, filter }) {
      checkStatus(status);
      if (filter !== undefined) checkPattern(filter);
    },
    async run(scope, args) {
      const { status, filter } = args;
      const filtered = (status ?? args.url ?? filter) !== undefined;
      const withStatic = args.static || filtered;
      const pattern = new RegExp(filter ?? '');
      const every = await scope.page('requests', args);
      const entries = every
        .filter((entry) => withStatic || !isRoutine(entry))
        .filter((entry) => status === undefined || statusMatches(entry.status, status));
      const matching = matchWithin(scope.budget.action, [filter, args.url], () =>
        entries.filter((entry) => pattern.test(entry.url)).filter(urlFilter(args.url)),
      );
      const output = await printOrSave(scope, args.filename, listOutput(matching, requestLine));
      if (args.clear) await scope.page('clearLog', { of: 'requests', indexes: indexesOf(filtered ? matching : every) });
      return output;
    },
  }),
  command({
    name: 'network-request',
    covers: 'network_request',
    group: 'Network',
    summary: "Print one request's headers, with its bodies if it failed",
    traits: ['reads-once', 'shows'],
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
      const bodies = !part && hasFailed(details) ? await scope.page('bodyTexts', { index }) : {};
      const requestBody = startOfBody(scope, bodies.requestBody, 'request-body');
      const responseBody = startOfBody(scope, bodies.responseBody, 'response-body');
      const lines = headers
        ? headerLines(headers)
        : [
            oneLine(requestLine(details)),
            ...headerLines(requestHeaders, '> '),
            ...bodyLines(requestBody, '> '),
            ...headerLines(responseHeaders, '< '),
            ...bodyLines(responseBody, '< '),
          ];
      return printOrSave(scope, destination, {
        result: headers ?? { ...details, requestBody, responseBody },
        text: joinLines(lines),
      });
    },
  }),
];
