import { readFile, rm } from 'node:fs/promises';
import { bodySecrets } from '../../../artifacts/credentials';
import { many, path, required, text } from '../../../commands/params';
import type { HttpAnswer } from '../../../companion/features/network/request';
import { parseHeaders } from '../../../config/headers';
import { SECRET_HEADER } from '../../../config/private-options';
import { fileOutput, NOTHING, type Output } from '../../../protocol/outcome';
import { checkMethod } from '../../../syntax/http-method';
import { pathSteps } from '../../../syntax/json-path';
import { statusMatches } from '../../../syntax/url-pattern';
import { Failure } from '../../../system/errors';
import { formatBytes } from '../../../system/text-file';
import { OWN_ORIGIN_FETCH } from '../../export/own-origin-fetch';
import { inheritsProxy } from '../../launch/server-setup';
import { checkStatus, command, filename, printOrSave } from '../../command-support/define';
import { bodyJson, bodyText, credentialFields, guessContentType, jsonResult, pickedOutput } from './http-bodies';
import { LARGEST_BODY, requireRegularFile } from '../../command-support/regular-file';
import { requestUrl } from './request-url';
import type { BrowserScope } from '../../command-support/scope';

const LONGEST_EXCERPT = 500;

interface Wanted {
  status?: string;
  pick?: string;
  filename?: string;
}

/** A redirect that is expected must not be followed. */
function followsRedirects(status: string | undefined): boolean {
  return !status?.startsWith('3') || status === '304';
}

function hideCredentials(
  { secrets }: BrowserScope,
  url: string,
  body = '',
  headers: Record<string, string> = {},
): void {
  for (const [name, value] of credentialFields(body)) secrets.add(name.toUpperCase(), value);
  for (const [name, value] of Object.entries(headers))
    if (SECRET_HEADER.test(name)) secrets.add(name.toUpperCase(), value);
  if (URL.canParse(url)) secrets.add('URL_PASSWORD', new URL(url).password);
}

function excerpt({ secrets }: BrowserScope, body: string | undefined): string {
  if (!body?.trim()) return '';
  // Hidden before it is cut, so that no part of a secret is left.
  const safe = secrets.redact(body.slice(0, 100 * LONGEST_EXCERPT)).trim();
  return `\n${safe.length > LONGEST_EXCERPT ? `${safe.slice(0, LONGEST_EXCERPT)}…` : safe}`;
}

async function outputOf(
  scope: BrowserScope,
  method: string,
  answer: HttpAnswer & { file: string },
  { status, pick, filename: destination }: Wanted,
): Promise<Output> {
  const isHuge = answer.bytes > LARGEST_BODY;
  const body = isHuge ? undefined : bodyText(await readFile(answer.file), answer.contentType);
  scope.secrets.overhear(bodySecrets(body ?? ''));
  const call = `${method} ${answer.url}`;
  if (status === undefined ? answer.status >= 400 : !statusMatches(answer.status, status)) {
    const advice = status === undefined ? `. --status ${answer.status} expects that.` : `, not ${status}.`;
    const message = `${call} answered with HTTP status ${answer.status}${advice}${excerpt(scope, body)}`;
    throw new Failure('http-status', message, { expected: status ?? 'below 400', actual: String(answer.status) });
  }
  const json = pick !== undefined || /json/i.test(answer.contentType) ? bodyJson(body) : undefined;
  const unprintable = isHuge ? `larger than ${formatBytes(LARGEST_BODY)}` : 'binary';
  if (pick !== undefined) {
    if (json !== undefined) return printOrSave(scope, destination, pickedOutput(scope, json, pick));
    const what = body === undefined ? unprintable : body === '' ? 'empty' : 'not JSON';
    throw new Failure('not-found', `Cannot pick ${pick}: the answer to ${call} is ${what}.${excerpt(scope, body)}`);
  }
  if (body === '') return printOrSave(scope, destination, NOTHING);
  // A file gets the bytes as they came, unless a secret must be taken out of them.
  if (body !== undefined && (destination === undefined || scope.secrets.redact(body) !== body))
    return printOrSave(scope, destination, { result: json === undefined ? body : jsonResult(scope, json), text: body });
  if (destination === undefined) scope.notes.push(`The body is ${unprintable}, so it is saved as a file.`);
  return fileOutput(await scope.files.adopt({ destination, kind: 'body', suffix: '.bin' }, answer.file));
}

export const request = command({
  name: 'request',
  group: 'Network',
  summary: "Make an HTTP call with the session's cookies, and print the body",
  details: 'Cookies that it is sent are stored. Routes do not apply to it. A binary body goes to a file.',
  example: `request POST /api/orders --body '{"item": 7}' --status 201 --pick id`,
  recorded: true,
  traits: ['reads-once'],
  params: {
    method: required(text('METHOD', 'such as GET or POST')),
    url: required(text('URL', "a URL, or a path on the base URL or else on the current page's site")),
    body: text('TEXT', 'what to send; JSON and a=b&c=d get their Content-Type'),
    bodyFile: path('FILE', 'send this file'),
    header: many(text('TEXT', "a header, as 'Name: value'")),
    status: text('STATUS', 'the status to expect, such as 201 or 4xx (default: any below 400)'),
    pick: text('PATH', 'print only this value of a JSON body, such as items.0.id'),
    filename: { ...filename, unrecorded: true },
  },
  check({ method, url, body, bodyFile, header, status, pick }) {
    checkMethod(method, 'METHOD');
    checkStatus(status);
    for (const [name, value] of Object.entries(parseHeaders(header) ?? {}))
      if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
        throw new Failure('usage', `The header ${name} has a character that HTTP cannot carry. Percent-encode it.`);
    if (url.trim() === '') throw new Failure('usage', 'URL is empty.');
    if (pick !== undefined) pathSteps(pick);
    if (body !== undefined && bodyFile !== undefined)
      throw new Failure('usage', 'Give --body or --body-file, not both.');
  },
  playwright({ method, url, body, bodyFile, header, status, pick }, write) {
    if (bodyFile) write.use({ top: "import { readFileSync } from 'node:fs';" });
    const data = bodyFile
      ? `, data: readFileSync(${write.path(bodyFile)})`
      : body === undefined
        ? ''
        : `, data: Buffer.from(${write.value(body)})`;
    const follows = followsRedirects(status);
    const guarded = follows && header?.some((line) => !/^\s*content-type\s*:/i.test(line));
    if (guarded) write.use(OWN_ORIGIN_FETCH);
    const options = write
      .options({ method: method.toUpperCase(), headers: parseHeaders(header), maxRedirects: follows ? undefined : 0 })
      .replace(/ }$/, () => `${data} }`);
    const statements = [
      `const response = await ${guarded ? 'fetchWithinOrigin(page.request, ' : 'page.request.fetch('}${write.value(url)}, ${options});`,
      status === undefined
        ? 'expect(response.status()).toBeLessThan(400);'
        : `expect(String(response.status())).toMatch(/^${status.replace(/x+$/i, '')}/);`,
      ...(pick === undefined ? [] : [`expect(await response.json()).toHaveProperty(${write.value(pathSteps(pick))});`]),
    ];
    return `{\n  ${statements.join('\n  ')}\n}`;
  },
  async run(scope, args) {
    const { body, bodyFile } = args;
    const method = args.method.toUpperCase();
    hideCredentials(scope, args.url, body, parseHeaders(args.header));
    if (bodyFile !== undefined) requireRegularFile(bodyFile);
    if (args.filename !== undefined) scope.files.prepare({ destination: args.filename });
    // The history keeps the URL and the type as they were sent.
    const { url, namesOrigin } = await requestUrl(scope, args.url.trim());
    args.url = url;
    if ((body ?? bodyFile) !== undefined && !args.header?.some((line) => /^\s*content-type\s*:/i.test(line))) {
      const type = guessContentType(body ?? bodyText(await readFile(bodyFile!)), scope.notes);
      args.header = [...(args.header ?? []), `Content-Type: ${type}`];
    }
    const file = scope.scratch('answer');
    try {
      const sent = { method, url: args.url, headers: parseHeaders(args.header), body, bodyFile };
      const answer = await scope.page('httpRequest', {
        ...sent,
        follows: followsRedirects(args.status),
        namesOrigin,
        inheritsProxy: inheritsProxy(scope.state.options),
        saveAs: file,
      });
      return await outputOf(scope, method, { ...answer, file }, args);
    } finally {
      await rm(file, { force: true });
    }
  },
});
