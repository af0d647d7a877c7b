import { positionalsOf } from '../../../commands/parse';
import type { Args } from '../../../commands/spec';
import { camelCase, startParams } from '../../../config/start-options';
import { escapeRegExp } from '../../../syntax/url-pattern';
import type { BrowserCommand } from '../../command-support/define';
import { memberOf, offeredParams, type BrowserTool } from './tool-table';

/** Commands that are no tool, and the call that does their work. */
const STAND_INS: Record<string, [tool: string, args?: Args]> = {
  stop: ['browser_close'],
  tools: ['browser_help'],
  'dialog accept': ['browser_handle_dialog', { accept: true }],
  'dialog dismiss': ['browser_handle_dialog', { accept: false }],
};

/** These labels are ordinary words too. */
const PLAIN_WORDS = ['URL', 'JSON'];
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
const COMMAND = '`[^`\\n]+`';
const FLAG = String.raw`(?<![\w-])--[a-z]+(?:-[a-z]+)*(?![\w-])`;
/** A placeholder after a flag, as in `--index N`, goes with it. */
const FLAG_AND_LABEL = String.raw`${FLAG}(?: [A-Z]+(?![\w'-]))?`;
const LABEL = String.raw`(?<![\w$:-])[A-Z]+(?:-[A-Z]+)*(?![\w-])`;

const isPlaceholder = (word: string): boolean => /^[A-Z…]+$/.test(word);
const valueOf = (word: string): unknown => (/^\d+$/.test(word) ? Number(word) : word.replace(/^'(.*)'$/, '$1'));

function shownCall(tool: string, args: Args = {}): string {
  return Object.keys(args).length > 0 ? `${tool} ${JSON.stringify(args)}` : tool;
}

/** The arguments that a command's words give. Undefined if a flag among them is no parameter of the tool. */
function argumentsIn(spec: BrowserCommand, words: string[]): Args | undefined {
  const params = new Map(offeredParams(spec));
  // `tabs` takes the words of `tabs select N` in hidden parameters.
  const open = [...params].filter(([, { position, hidden }]) => position ?? hidden).map(([name]) => name);
  const args: Args = {};
  for (let at = 0; at < words.length; at++) {
    const isFlag = words[at]!.startsWith('--');
    const name = isFlag ? camelCase(words[at]!.slice(2)) : open.shift();
    if (name === undefined || !params.has(name)) return undefined;
    const word = isFlag && params.get(name)!.schema.type !== 'boolean' ? (words[++at] ?? '…') : words[at]!;
    if (word.startsWith('--')) args[name] = true;
    else if (isFlag || !isPlaceholder(word)) args[name] = valueOf(word);
  }
  return args;
}

/** The call that does what a command line does, if there is one. */
function callFor(tools: BrowserTool[], line: string): string | undefined {
  const words: string[] = line.match(/'[^']*'|\S+/g) ?? [];
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(' ');
    if (Object.hasOwn(STAND_INS, name)) return shownCall(...STAND_INS[name]!);
    for (const { name: tool, commands, selector } of tools) {
      const spec = commands.find((each) => each.name === name);
      const args = spec && argumentsIn(spec, words.slice(length));
      if (args) return shownCall(tool, { ...(selector && { [selector]: memberOf(spec) }), ...args });
    }
  }
  return tools.find(({ name, selector }) => selector && name === `browser_${line}`)?.name;
}

export interface Wording {
  /** The commands that the text is about. Their labels, such as TEXT, become the names of parameters. */
  about?: BrowserCommand[];
  /** The caller's own texts, which stay as they are. */
  given?: string[];
}

/**
 * Messages are written once, for the shell. This puts one into the terms of tools, by the declarations: a command in
 * backticks becomes a call, and a flag or a label a parameter. Text in double quotes is data, and is left alone.
 */
export function inToolTerms(tools: BrowserTool[], text: string, { about = [], given = [] }: Wording = {}): string {
  const namesOf = (commands: BrowserCommand[]): string[] => commands.flatMap(offeredParams).map(([name]) => name);
  const all = tools.flatMap(({ commands }) => commands);
  const labels = new Map(about.flatMap(positionalsOf).map(([name, { label }]) => [label, name] as const));
  const parameter = (flag: string): string | undefined => {
    const name = camelCase(flag.slice(2));
    if (name === 'timeout' || namesOf(about).includes(name)) return `\`${name}\``;
    if (camelCase(flag.replace(/^--(no-)?/, '')) in startParams) return `\`${name}\` (an option of the session)`;
    return namesOf(all).includes(name) ? `\`${name}\`` : undefined;
  };
  const command = (quoted: string): string => {
    const line = quoted.slice(1, -1).replace(/^browsecli /, '');
    const [, flag, value] = /^(--[a-z-]+)(?: (.+))?$/.exec(line) ?? [];
    if (flag) return parameter(flag)?.replace(/\b`/, () => (value ? `: ${value}\`` : '`')) ?? quoted;
    const isForShell = /^`browsecli | --/.test(quoted);
    // One word may well be a parameter's name.
    const call = isForShell || !namesOf(all).includes(line) ? callFor(tools, line) : undefined;
    return call ?? (isForShell ? `\`browsecli ${line}\` (in the user's shell)` : quoted);
  };
  const kept = given.filter((each) => each.length < text.length && /--|`|[A-Z]/.test(each) && text.includes(each));
  const pieces = new RegExp([QUOTED, ...kept.map(escapeRegExp), COMMAND, FLAG_AND_LABEL, LABEL].join('|'), 'g');
  return text.replace(pieces, (piece) => {
    if (piece.startsWith('"') || kept.includes(piece)) return piece;
    if (piece.startsWith('`')) return command(piece);
    if (piece.startsWith('--')) return parameter(piece.split(' ')[0]!) ?? piece;
    return labels.has(piece) && !PLAIN_WORDS.includes(piece) ? `\`${labels.get(piece)}\`` : piece;
  });
}
