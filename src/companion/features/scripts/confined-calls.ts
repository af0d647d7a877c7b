import type { Confinement } from '../../../config/confinement';
import { Failure } from '../../../system/errors';
import { isObject } from '../../../system/text-file';
import type { CallCheck } from './confined-code';
import type { Session } from '../../session/session';
import type { Tab } from '../../session/tab';

/** They lead to the browser itself, or to a context with settings of its own, where no path could be checked. */
const UNCHECKABLE = /^(new(Browser)?CDPSession|newContext|browserType|bind|startTracing)$/;
const TAKES_A_PATH_FIRST = /^(saveAs|routeFromHAR|startHar|setStorageState|setFiles|setInputFiles)$/;
/** To these, `path` is no file: their arguments are the page's data, or a cookie's. */
const TAKES_DATA = /^(\$*eval|waitForFunction$|dispatchEvent$|clearCookies$)/;
const PATH_OPTIONS = ['path', 'files', 'dir'];

/** The `file:` URLs that the frames of these tabs show. */
export function localUrls(tabs: Tab[]): string[] {
  return tabs.flatMap(({ page }) => page.frames().map((frame) => frame.url())).filter((url) => url.startsWith('file:'));
}

/** Holds the files that Playwright's methods are given to the confinement. */
export function fileCheck(confinement: Confinement, session: Session): CallCheck {
  const shownBefore = localUrls(session.tabs);
  const allowed = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(allowed) : typeof value === 'string' ? confinement.checkTree(value) : value;
  const withAllowedPaths = (value: unknown): unknown => {
    if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype)
      for (const key of PATH_OPTIONS) if (key in value) value[key] = allowed(value[key]);
    return value;
  };
  return (subject, method, args) => {
    if (UNCHECKABLE.test(method) || (method === 'newPage' && args.length > 0))
      throw new Failure(
        'usage',
        `File access denied: ${method} could reach any file. It needs \`browsecli mcp --no-confine\`.`,
      );
    if (method === 'goto') return [confinement.checkUrl(String(args[0])), ...args.slice(1)];
    confinement.checkShown(localUrls(session.tabs).filter((url) => !shownBefore.includes(url)));
    // The body of a file that a local page has loaded.
    if (/^(body|text|json)$/.test(method) && 'url' in subject)
      confinement.checkShown([(subject as { url(): string }).url()]);
    if (TAKES_DATA.test(method)) return args;
    // Pages and frames take a selector first.
    const at = method === 'setInputFiles' && 'goto' in subject ? 1 : 0;
    return args.map((arg, index) =>
      index === at && TAKES_A_PATH_FIRST.test(method) ? allowed(arg) : withAllowedPaths(arg),
    );
  };
}
