import { relative, resolve, sep } from 'node:path';
import { flag } from '../commands/params';
import { parseArguments } from '../commands/parse';
import { suggestion } from '../commands/registry';
import { flowContext } from '../config/flow-context';
import { normalise, startParams } from '../config/start-options';
import { parseTags } from '../config/test-options';
import type { BrowserOptions } from '../protocol/launch';
import { fillIn, splitWords } from '../syntax/flow-words';
import { readData, type Data } from './data';
import { ownSpec, refuseGlobals } from './step';
import { checkSet, firstUnset, literalsOf, type Values } from './variables';

const KEYWORDS = ['@tags', '@skip', '@helper', '@options', '@data', '@allow-errors'];

const OPTIONS = ownSpec('@options', {
  ...startParams,
  loggedOut: flag('begin without the login that --setup or --storage-state gives the other flows'),
});

/** What a flow's `@` lines say. */
export interface Header {
  tags: string[];
  /** Why `test` does not run it. */
  skip?: string;
  /** It is not a test by itself. */
  helper: boolean;
  /** Start options that apply to a browser context. */
  options: Record<string, unknown>;
  /** It runs once for each row. */
  data?: Data;
  /** Errors of the app that contain one of these do not fail the test. An empty one allows all. */
  allowedErrors?: string[];
}

/** A file as messages name it: from the working folder, if it is under that, and with the same slashes on every system. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return (near.startsWith('..') ? path : near).replaceAll(sep, '/');
}

export function keywordOf(source: string): string {
  return /^\S*/.exec(source)![0];
}

/**
 * Adds one `@` line to `header`. With `lenient`, a line that needs an unset variable is passed over.
 * `wanted` has the variables that the flow uses.
 */
export function readHeaderLine(
  header: Header,
  source: string,
  folder: string,
  known: Values,
  lenient: boolean,
  wanted: string[] = [],
  onRead?: (path: string) => void,
): void {
  const keyword = keywordOf(source);
  const rest = source.slice(keyword.length).trim();
  if (!KEYWORDS.includes(keyword))
    throw new Error(
      `There is no ${keyword} line.${suggestion(keyword, KEYWORDS)} A flow may have ${KEYWORDS.join(', ')}.`,
    );
  if (keyword === '@helper') {
    if (rest) throw new Error('@helper stands alone on its line.');
    header.helper = true;
    return;
  }
  if (keyword === '@skip') {
    if (header.skip !== undefined) throw new Error('A flow has one @skip line.');
    // A reason is prose, where an apostrophe opens no quote.
    header.skip = rest.replace(/^(["'])(.*)\1$/, '$2');
    if (!header.skip) throw new Error('@skip takes a reason, as in: @skip the search is being rebuilt');
    return;
  }
  if (keyword === '@allow-errors') {
    // It is copied from a message, where quotes and `${` mean nothing.
    (header.allowedErrors ??= []).push(rest.replace(/^(["'])(.*)\1$/, '$2'));
    return;
  }
  const { words, variables } = splitWords(rest);
  if (lenient && firstUnset(variables, known, (name) => known.get(name) !== undefined)) return;
  checkSet(variables, known);
  const literals = literalsOf(variables, known, true);
  const late = variables[literals.indexOf(undefined)];
  if (late) throw new Error(`${keyword} is read before anything runs, when ${late.name} has no value yet.`);
  const filled = words.map((word) => fillIn(word, literals)!);
  if (keyword === '@tags') {
    const tags = parseTags(filled.flatMap((word) => word.split(',').filter(Boolean)));
    if (tags.length === 0) throw new Error('@tags takes one or more tags, as in: @tags smoke checkout');
    if (tags.some((tag) => tag.startsWith('#')))
      throw new Error('A tag cannot begin with #. A comment needs a line of its own.');
    header.tags = [...new Set([...header.tags, ...tags])];
  } else if (keyword === '@data') {
    if (header.data) throw new Error('A flow has one @data line.');
    if (filled.length !== 1 || !filled[0]) throw new Error('@data takes one CSV file. Quote a name that has spaces.');
    const path = resolve(folder, filled[0]);
    onRead?.(path);
    header.data = readData(path, shownPath(path), wanted);
  } else {
    if (words.length === 0) throw new Error('@options takes options of `start`, as in: @options --locale de-DE');
    const { args, globals } = parseArguments(OPTIONS, words, { cwd: folder, literals });
    refuseGlobals('@options', globals);
    header.options = withOptions(header.options, {
      ...normalise(args),
      ...(args.loggedOut !== undefined && { loggedOut: args.loggedOut }),
    });
  }
}

/** Several lines count as one: a list grows, and a later value replaces an earlier one. */
function withOptions(earlier: Header['options'], added: Header['options']): Header['options'] {
  const options = { ...earlier };
  for (const [name, value] of Object.entries(added))
    options[name] = Array.isArray(value) ? [options[name] ?? [], value].flat() : value;
  // This refuses what no session could give one flow, while the line is still known.
  flowContext(options as BrowserOptions, {});
  return options;
}
