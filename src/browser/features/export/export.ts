import { dirname } from 'node:path';
import { relativeToBase } from '../../export/base-url';
import { toFlow } from '../../export/flow';
import type { HistoryEntry } from '../../export/history';
import { secretsForExport } from '../../export/secrets';
import type { BrowserScope } from '../../command-support/scope';
import { Failure } from '../../../system/errors';
import { choice, optional, path, text as textParam } from '../../../commands/params';
import { toUrl } from '../../../syntax/url';
import { command, printOrSave } from '../../command-support/define';

function parseBaseUrl(typed: string, cwd: string): string {
  const url = /^[./]/.test(typed) ? '' : toUrl(typed, { cwd });
  if (/^https?:/i.test(url)) return url;
  throw new Failure('usage', `--base-url takes a URL such as http://localhost:3000; got ${JSON.stringify(typed)}.`);
}

function startingLogin({ state: { history, options }, commands, notes }: BrowserScope): HistoryEntry[] {
  const { login = options.storageState ? { file: options.storageState } : 'none' } = history;
  if (login === 'setup')
    notes.push("The setup flow's login is not in it. `run` the setup flow and this one in a session, and export that.");
  return typeof login === 'object' ? [{ spec: commands.get('state load')!, args: { filename: login.file } }] : [];
}

export const exportCommand = command({
  name: 'export',
  group: 'Flows',
  summary: 'Turn what worked in this session into a flow or a Playwright test',
  details:
    'Refs become stable locators, and secrets become variables. Commands that only read are left out, unless a flow went on to compare their result.',
  example: 'export login.flow',
  need: 'ignores',
  params: {
    filename: optional(path('FILE', 'where to write it (default: stdout)')),
    format: choice(['flow', 'playwright'], 'the default is playwright for a .ts or .js file, else flow'),
    baseUrl: textParam('URL', 'write the URLs under this one as paths'),
  },
  async run(
    scope,
    { filename, baseUrl: typedBase, format = /\.[cm]?[jt]s$/.test(filename ?? '') ? 'playwright' : 'flow' },
  ) {
    const baseUrl = typedBase === undefined ? undefined : parseBaseUrl(typedBase, scope.invocation.cwd);
    const { history, options } = scope.state;
    if (history.entries.length === 0) throw new Failure('not-found', 'Nothing has been done in this session yet.');
    if (history.dropped > 0)
      scope.notes.push(`The first ${history.dropped} commands no longer fit in the history, and are missing.`);
    if (history.comparisonsLeftOut > 0)
      scope.notes.push(
        `Left out: ${history.comparisonsLeftOut} of the \`expect equal\` checks, whose values did not come straight from a \`get\` of text, a value, an attribute, a count, the URL or the title.`,
      );
    const folder = filename === undefined ? scope.invocation.cwd : dirname(filename);
    // Loaded on demand, as it brings a JavaScript parser with it.
    const translate = format === 'flow' ? toFlow : (await import('../../export/playwright')).toPlaywrightTest;
    const entries = [...startingLogin(scope), ...history.entries];
    const based = baseUrl === undefined ? undefined : relativeToBase(entries, baseUrl);
    const { locale, timezone, geolocation } = options;
    const { text, variables, notes } = translate(based?.entries ?? entries, {
      baseUrl,
      region: { locale, timezone, geolocation },
      secrets: secretsForExport(entries, scope.secrets),
      folder,
    });
    if (variables.length > 0) scope.notes.push(`To run it, set ${variables.join(', ')} in the environment.`);
    scope.notes.push(...notes, ...(based?.notes ?? []));
    return printOrSave(scope, filename, {
      result: { format, text, variables },
      text: filename ? text : text.trimEnd(),
      verbatim: true,
    });
  },
});
