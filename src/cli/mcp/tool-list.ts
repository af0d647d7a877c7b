import { browserCommands } from '../../browser/features';
import { describeTool, SHARED_PARAMS } from '../../browser/features/server-tools/tool-schemas';
import { toolTable, type BrowserTool } from '../../browser/features/server-tools/tool-table';
import type { ToolInfo } from '../../commands/spec';

export type ListedTool = ToolInfo & { annotations: object };

/**
 * What a whole task needs, each with the rare parameters that the list only names. `run_code_unsafe` is here so that a
 * client can deny it by name: `browser_call` reaches only the tools that are not listed.
 */
export const EVERYDAY: Record<string, string[]> = {
  browser_navigate: [],
  browser_navigate_back: [],
  browser_tabs: ['isolatedContext'],
  browser_snapshot: ['maxChars', 'boxes', 'filename'],
  browser_find: ['maxResults', 'maxChars', 'filename'],
  browser_read: ['maxChars', 'filename'],
  browser_get: [],
  browser_expect: ['ignore', 'clear', 'tags', 'exclude', 'update', 'fullPage', 'mask', 'force', 'maxDiff'],
  browser_take_screenshot: ['mask', 'force', 'maxSize', 'type', 'scale'],
  browser_console_messages: ['url', 'all', 'clear', 'filename'],
  browser_network_requests: ['filter', 'static', 'all', 'clear', 'filename'],
  browser_click: ['position'],
  browser_type: ['ifPresent'],
  browser_fill_form: [],
  browser_select_option: ['ifPresent'],
  browser_press_key: [],
  browser_hover: ['dialog', 'position', 'ifPresent'],
  browser_handle_dialog: [],
  browser_upload: ['dialog', 'ifPresent'],
  browser_download: ['ifPresent'],
  browser_evaluate: ['filename'],
  browser_run_code_unsafe: ['filename'],
  browser_close: [],
};

const tool = { type: 'string' };

export const HELP: ListedTool = {
  name: 'browser_help',
  description: 'List the further tools, or describe any one in full',
  inputSchema: { type: 'object', properties: { tool } },
  annotations: { readOnlyHint: true },
};

export const CALL: ListedTool = {
  name: 'browser_call',
  description:
    'Call a tool that is not in this list: reload, wait, drag, scroll, mouse, cookies, storage, HTTP requests, mocks, emulation, PDF, traces and more. browser_help has them',
  inputSchema: { type: 'object', properties: { tool, arguments: { type: 'object' } }, required: ['tool'] },
  annotations: { readOnlyHint: false },
};

export const INSTRUCTIONS = [
  "This browser is shared with the user's shell. Actions wait for their target and for what they set off, and report it.",
  'They return no snapshot: browser_snapshot with `interactive`, or browser_find, gives refs. Shared parameters:',
  `${Object.entries({ ...SHARED_PARAMS, timeout: 'in ms' })
    .map(([name, meaning]) => `${name}: ${meaning}`)
    .join('; ')}.`,
].join(' ');

/** The tools of `mcp`, and which of them a client is told of. */
export class ToolList {
  readonly all = toolTable(browserCommands);
  readonly listed: ListedTool[];
  readonly unlisted: BrowserTool[];

  constructor(which: 'everyday' | 'all' = 'everyday') {
    this.unlisted = which === 'all' ? [] : this.all.filter(({ name }) => !(name in EVERYDAY));
    this.listed =
      which === 'all'
        ? [...this.all.map((each) => this.describe(each)), HELP]
        : [...Object.keys(EVERYDAY).map((name) => this.abridged(name)), CALL, HELP];
  }

  find(name: unknown): BrowserTool | undefined {
    return this.all.find((each) => each.name === name);
  }

  /** `timeout` is the request's and not the command's, so no declaration has it. */
  describe(each: BrowserTool, brief = false): ListedTool {
    const described = describeTool(this.all, each, brief);
    const timeout = { type: 'number', description: brief ? undefined : 'in milliseconds' };
    if (each.commands.length > 0) described.inputSchema.properties!.timeout = timeout;
    return described;
  }

  overview(): string {
    const lines = (this.unlisted.length > 0 ? this.unlisted : this.all).map((each) => {
      const [summary] = this.describe(each, true).description!.split('\n');
      return `${each.name}: ${summary}`;
    });
    return lines.join('\n');
  }

  private abridged(name: string): ListedTool {
    const described = this.describe(this.find(name)!, true);
    const rare = EVERYDAY[name]!;
    for (const each of rare) delete described.inputSchema.properties![each];
    if (rare.length > 0) described.description += `. Also takes ${rare.join(', ')}`;
    return described;
  }
}
