import { memberOf, type BrowserTool } from '../../browser/features/server-tools/tool-table';
import { inToolTerms } from '../../browser/features/server-tools/tool-wording';
import type { Args } from '../../commands/spec';
import type { Answer } from '../../mcp/served-results';
import { hasFailed, wasCancelled, type Effects, type RequestInfo } from '../../protocol/effects';
import { oneLine, type Outcome } from '../../protocol/outcome';

const MOST_LINES = 5;
const LONGEST_LINE = 300;
/** The one kind of advice that stands inside a result. */
const CUT_MARK = /\[cut\b[^[\]\n]*\]$/gim;

function clipped(text: string): string {
  return oneLine(text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE).toWellFormed()}…` : text);
}

function someOf(lines: string[], omitted = 0, tool: string): string[] {
  const more = Math.max(0, lines.length - MOST_LINES) + omitted;
  return [...lines.slice(0, MOST_LINES).map(clipped), ...(more > 0 ? [`${more} more: ${tool} lists them.`] : [])];
}

/** A new URL, tabs, dialogs and downloads have notes of their own. What failed comes first, so that a cut spares it. */
function effectLines({ url: page, requests, errors, omitted }: Effects, said: string[]): string[] {
  const origin = /^https?:\/\/[^/]+(?=\/)/.exec(page)?.[0];
  const isTrouble = (request: RequestInfo): boolean => hasFailed(request) && !wasCancelled(request.failure);
  const isSaid = ({ method, url }: RequestInfo): boolean => method === 'GET' && said.some((text) => text.endsWith(url));
  const others = requests.filter((each) => !isTrouble(each) && !isSaid(each));
  const lineOf = (request: RequestInfo): string => {
    const { method, url, status, failure } = request;
    const place = origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
    return `${isTrouble(request) ? 'Failed request' : 'Request'}: ${method} ${place} ${status ?? failure ?? 'open'}`;
  };
  const logged = errors.map(({ type, text }) => `${type === 'uncaught' ? 'Uncaught' : 'Console error'}: ${text}`);
  return [
    ...someOf([...requests.filter(isTrouble), ...others].map(lineOf), omitted?.requests, 'browser_network_requests'),
    ...someOf(logged, omitted?.errors, 'browser_console_messages'),
  ];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** Puts a command's outcome into the terms of tools. */
export function toAnswer(tools: BrowserTool[], outcome: Outcome, tool: BrowserTool | undefined, args: Args): Answer {
  const about = tool?.commands.filter((spec) => !tool.selector || memberOf(spec) === args[tool.selector]) ?? [];
  const reworded = (text: string): string => inToolTerms(tools, text, { about, given: textsIn(args) });
  const notes = outcome.notes.map(reworded);
  const effects = outcome.effects ? effectLines(outcome.effects, [outcome.text ?? '', ...notes]) : [];
  if (!outcome.ok) {
    const { code, message } = outcome.error;
    // What a script threw is the page's text. A page that was refused must not speak through its effects.
    const text = code === 'script-error' ? message : reworded(message);
    return { isError: true, text, notes, effects: code === 'usage' ? [] : effects };
  }
  const isRead = about.some(({ traits }) => traits?.includes('reads-once') && !traits.includes('acts'));
  const silent = about[0]?.group === 'Check' ? 'It holds.' : isRead ? '(empty)' : 'Done.';
  const { text, files, result } = outcome;
  return { isError: false, text: text?.replace(CUT_MARK, reworded) ?? silent, notes, effects, files, result };
}
