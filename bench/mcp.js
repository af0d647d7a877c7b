// The bytes that one task on Gitea costs an agent, through `browsecli mcp` and through the stock Playwright server.
import assert from 'node:assert';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { startGitea } from '../scripts/apps/gitea.js';
import { cli, env, printTable, program, root, work } from './common.js';

const browser = (await cli('install')).stdout;
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

/** Each looks at a page, and checks a text, with the cheapest tool that it lists for that. */
const SERVERS = {
  '@playwright/mcp': {
    // These flags only get the same browser started with no display. They change no answer.
    command: [
      join(root, 'node_modules/@playwright/mcp/cli.js'),
      ...['--headless', '--isolated', '--no-sandbox', '--executable-path', browser],
    ],
    look: ['snapshot', {}],
    check: (text) => ['wait_for', { text }],
  },
  'browsecli mcp': {
    command: [program, 'mcp'],
    look: ['snapshot', { interactive: true }],
    check: (text) => ['expect', { what: 'text', target: 'body', text }],
  },
};

/** It knows no selector: each ref comes from an answer, and an answer with an error ends the run. */
class Agent {
  bytes = { list: 0, calls: 0, answers: 0 };
  calls = 0;
  client = new Client({ name: 'bench', version: '0' });

  constructor(server, searches) {
    Object.assign(this, { server, searches });
  }

  async connect() {
    const [command, ...args] = this.server.command;
    await this.client.connect(new StdioClientTransport({ command, args, env, cwd: work }));
    const { tools } = await this.client.listTools();
    this.listed = tools.map(({ name }) => name);
    this.bytes.list = bytesOf(tools) + Buffer.byteLength(this.client.getInstructions() ?? '');
  }

  async call(tool, args) {
    const request = { name: `browser_${tool}`, arguments: args };
    assert(this.listed.includes(request.name), `${request.name} is not listed`);
    const result = await this.client.callTool(request);
    const text = result.content.map((part) => part.text).join('\n');
    if (process.argv.includes('--verbose')) console.error(`> ${JSON.stringify(request)}\n${text}\n`);
    assert(!result.isError, `${JSON.stringify(request)} failed:\n${text}`);
    this.calls++;
    this.bytes.calls += bytesOf(request);
    this.bytes.answers += bytesOf(result);
    return text;
  }

  /** Gives the ref of the first element that each pattern fits, from one look or one search. */
  async refs(...patterns) {
    const regex = patterns.map(({ source }) => source).join('|');
    const lines = (await this.call(...(this.searches ? ['find', { regex }] : this.server.look))).split('\n');
    return patterns.map((pattern) => {
      const ref = /\[ref=(\w+)\]/.exec(lines.find((line) => pattern.test(line) && line.includes('[ref=')))?.[1];
      assert(ref, `Nothing fits ${pattern} in:\n${lines.join('\n')}`);
      return ref;
    });
  }

  async click(pattern) {
    await this.call('click', { target: (await this.refs(pattern))[0] });
  }

  /** Fills a form in one call, and sends it. */
  async submit(button, values) {
    const names = Object.keys(values);
    const typeOf = (name) => (values[name] === true ? 'checkbox' : 'textbox');
    const [send, ...targets] = await this.refs(button, ...names.map((name) => RegExp(`${typeOf(name)} "${name}`)));
    const fields = names.map((name, at) => ({
      target: targets[at],
      name,
      type: typeOf(name),
      value: `${values[name]}`,
    }));
    await this.call('fill_form', { fields });
    await this.call('click', { target: send });
  }

  check(text) {
    return this.call(...this.server.check(text));
  }
}

async function task(agent, url, user) {
  const password = 'correct-horse-7';
  await agent.call('navigate', { url });
  await agent.click(/link "Register"/);
  await agent.submit(/button "Register Account"/, {
    Username: user,
    'Email Address': `${user}@example.com`,
    Password: password,
    'Confirm Password': password,
  });
  await agent.check('Account was successfully created');
  await agent.click(/link "New Repository"/);
  await agent.submit(/button "Create Repository"/, { 'Repository Name': 'notes', 'Initialize Repository': true });
  await agent.check('Initial commit');
  await agent.call('navigate', { url: `${url}/${user}/notes/issues` });
  await agent.click(/link "New Issue"/);
  await agent.submit(/button "Create Issue"/, { Title: 'The list is short', 'Leave a comment': 'It has two items.' });
  await agent.check('It has two items.');
  await agent.submit(/button "Close (Issue|with Comment)"/, { 'Leave a comment': 'Two are enough.' });
  await agent.check('closed this issue');
}

/** Asks Gitea itself, so that neither server's word is taken. */
async function requireDone(url, user) {
  const [issue] = await (await fetch(`${url}/api/v1/repos/${user}/notes/issues?state=closed`)).json();
  assert.deepEqual([issue.title, issue.body, issue.comments], ['The list is short', 'It has two items.', 1]);
}

async function measure(server, searches, url, user) {
  const agent = new Agent(server, searches);
  await agent.connect();
  try {
    await task(agent, url, user);
    await requireDone(url, user);
    const { list, calls, answers } = agent.bytes;
    return [agent.calls, list, calls, answers, list + calls + answers];
  } finally {
    await agent.client.callTool({ name: 'browser_close' });
    await agent.client.close();
  }
}

const gitea = await startGitea();
let users = 0;
try {
  for (const searches of [false, true]) {
    const rows = [];
    for (const [name, server] of Object.entries(SERVERS))
      rows.push([name, ...(await measure(server, searches, gitea.url, `user${++users}`))]);
    printTable(
      searches ? 'An agent that knows every label, and only searches' : 'An agent that looks at each page',
      ['', 'calls', 'tool list', 'bytes sent', 'bytes answered', 'total', 'of the stock total'],
      rows.map((row) => [...row, `${Math.round((100 * row.at(-1)) / rows[0].at(-1))}%`]),
    );
  }
} finally {
  await gitea.stop();
}
