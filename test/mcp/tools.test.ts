import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { browserCommands } from '../../src/browser/features';
import { inToolTerms } from '../../src/browser/features/server-tools/tool-wording';
import { EVERYDAY, ToolList } from '../../src/cli/mcp/tool-list';
import { catalog } from '../../src/config/catalog';

const everyday = new ToolList();
const { all, listed: whole } = new ToolList('all');
const propertiesOf = (name) => whole.find((tool) => tool.name === name).inputSchema.properties;

test('the default list is small, and leaves out only parameters that exist and are optional', () => {
  expect(everyday.listed.length).toBeLessThanOrEqual(25);
  expect(Buffer.byteLength(JSON.stringify(everyday.listed))).toBeLessThan(16_000);
  for (const [name, rare] of Object.entries(EVERYDAY))
    expect(Object.keys(propertiesOf(name))).toEqual(expect.arrayContaining(rare));
  for (const { inputSchema } of everyday.listed)
    expect(Object.keys(inputSchema.properties)).toEqual(expect.arrayContaining(inputSchema.required ?? []));
});

test("each command is a tool, or has a reason not to be, and the server's tools keep their parameters", () => {
  const inTools = all.flatMap(({ commands }) => commands);
  expect(
    browserCommands
      .filter((spec) => !inTools.includes(spec))
      .map(({ name }) => name)
      .sort(),
  ).toEqual('call,dialog accept,dialog dismiss,expect equal,tabs close,tabs new,tabs select,tools,totp'.split(','));
  for (const { name, inputSchema } of catalog.tools) {
    const theirs = Object.keys(inputSchema.properties ?? {}).filter((key) => !/element$/i.test(key));
    expect(Object.keys(propertiesOf(name)), name).toEqual(expect.arrayContaining(theirs));
  }
});

/** Each text in the code of a command, with a 1 for what is put into it. Help for the shell alone is left out. */
function textsOf(file) {
  const texts = [];
  (function visit(node) {
    if (ts.isPropertyAssignment(node) && /^(example|summary|details|params|playwright)$/.test(node.name.getText()))
      return;
    if (ts.isStringLiteralLike(node)) texts.push(node.text);
    if (ts.isTemplateExpression(node))
      texts.push([node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('1'));
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  return texts;
}

test('no message of a command is left with a flag, or with a shell command that a tool could stand for', () => {
  const messages = [
    'browser/features',
    'browser/command-support',
    'browser/markdown',
    'companion',
    'syntax',
    'artifacts',
  ]
    .flatMap((folder) => readdirSync(`src/${folder}`, { recursive: true }).map((name) => `src/${folder}/${name}`))
    .filter((file) => file.endsWith('.ts') && !file.endsWith('/tool-wording.ts'))
    .filter((file) => /--[a-z]|`browsecli /.test(readFileSync(file, 'utf8')))
    .flatMap(textsOf)
    // No call can give these options, or leave out the text that they stand for.
    .filter((text) => !/^--soft |--stdin or --from-env/.test(text))
    .filter((text) => /\s/.test(text) && /(^|[\s`])--[a-z]|`browsecli /.test(text));
  expect(messages.length).toBeGreaterThan(120);
  const reworded = messages.map((text) => inToolTerms(all, text));
  const FOR_USER = /`browsecli ([^`]*)` \(in the user's shell\)/g;
  // A `1` stands for the kind of a recording here.
  const forUser = reworded.flatMap((text) => [...text.matchAll(FOR_USER)].map(([, line]) => line));
  expect(forUser.filter((line) => !/^(start |restart|mcp |fill --stdin|totp |1 )/.test(line))).toEqual([]);
  expect(reworded.filter((text) => /--[a-z]|`browsecli/.test(text.replace(FOR_USER, '')))).toEqual([]);
});
