import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { HANDED_ON } from '../../e2e/support/parameter-cases';
import { browserCommands } from '../../src/browser/features';
import { LABEL_PARAMS } from '../../src/browser/command-support/define';
import { Registry } from '../../src/commands/registry';
import { choicesOf, isSwitch } from '../../src/commands/values';

const OPS = 'src/companion/features';

/** A stand-in for whatever a command is given back, so that it runs on. As a list it has one item. */
const anything = new Proxy(() => {}, {
  apply: (_, __, args) => (
    args.forEach((arg) => typeof arg === 'function' && arg !== anything && arg(anything)),
    anything
  ),
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => 1;
    if (key === Symbol.iterator) return () => [anything].values();
    return key === 'then' ? undefined : anything;
  },
});

const functions = new Map(
  readdirSync(OPS, { recursive: true })
    .filter((name) => /(?<!\.page)\.ts$/.test(name))
    .flatMap((name) =>
      ts
        .createSourceFile(name, readFileSync(`${OPS}/${name}`, 'utf8'), ts.ScriptTarget.Latest, true)
        .statements.filter(ts.isFunctionDeclaration)
        .map((node) => [
          `${node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword) ? '' : name}${node.name.text}`,
          node,
        ]),
    ),
);

/** The properties that an operation reads, with the functions that it names. Its types do not count. */
function readByOperation(declaration, seen = new Set()): string[] {
  if (!declaration || seen.has(declaration)) return [];
  seen.add(declaration);
  const names = [];
  (function visit(node) {
    if (ts.isBindingElement(node)) names.push((node.propertyName ?? node.name).getText());
    if (ts.isPropertyAccessExpression(node)) names.push(node.name.text);
    if (ts.isIdentifier(node)) {
      const called = node.text;
      names.push(
        ...readByOperation(functions.get(node.getSourceFile().fileName + called) ?? functions.get(called), seen),
      );
    }
    ts.forEachChild(node, visit);
  })(declaration);
  return names;
}

function sampleOf(schema) {
  if (schema.type === 'array') return [sampleOf(schema.items)];
  if (schema.properties)
    return Object.fromEntries(Object.entries(schema.properties).map(([name, each]) => [name, sampleOf(each)]));
  if (isSwitch(schema)) return true;
  return choicesOf(schema)[0] ?? { number: 1, integer: 1, object: {} }[schema.type] ?? 'a: b';
}

/** Whether the command reads the parameter by name, or hands it to the server or to an operation that does. */
async function isUsed(spec, given, name): Promise<boolean> {
  let [used, copying] = [false, false];
  const args = new Proxy(given, {
    getOwnPropertyDescriptor: (_, key) => ((copying = key === name), Reflect.getOwnPropertyDescriptor(given, key)),
    get(_, key) {
      used ||= key === name && !copying;
      copying = false;
      return given[key];
    },
  });
  const known = {
    state: new Proxy({ options: {}, recordings: new Map() }, { get: (state, key) => state[key] ?? anything }),
    page: async (op, sent = {}) => (
      (used ||= name in sent && readByOperation(functions.get(op)).includes(name)),
      anything
    ),
    commands: new Registry(browserCommands),
    run: async (other, sent) => void (used ||= name in sent && (await isUsed(other, sent, name))),
    tool: async (_, sent) => void (used ||= name in sent),
  };
  try {
    await spec.run(new Proxy(known, { get: (_, key) => known[key] ?? anything }), args);
  } catch {
    // What it read before the stand-in failed it still counts.
  }
  return used;
}

const observed = Object.keys(HANDED_ON).flatMap((key) => {
  const [tool, ...names] = key.split(' ');
  return names.map((name) => `browser_${tool} ${name}`);
});

async function unusedParameters(spec): Promise<string[]> {
  const { properties = {}, required = [] } = spec.tool.inputSchema;
  const sample = (name) => ({ [name]: sampleOf(properties[name]) });
  const least = Object.assign({}, ...required.map(sample));
  // A parameter may count only beside another, or beside one choice of another.
  const others = Object.entries(properties).flatMap(([name, schema]) => [
    sample(name),
    ...choicesOf(schema).map((choice) => ({ [name]: schema.type === 'array' ? [choice] : choice })),
  ]);
  const unused = [];
  for (const name of Object.keys(properties)) {
    if (spec.params[name]?.description.includes('changes nothing')) continue;
    if (LABEL_PARAMS.includes(name) && !required.includes(name)) continue;
    let used = observed.includes(`${spec.tool.name} ${name}`);
    for (const other of others) used ||= await isUsed(spec, { ...least, ...other, ...sample(name) }, name);
    if (!used || !spec.params[name]) unused.push(`${spec.tool.name} ${name}`);
  }
  return unused;
}

const commands = browserCommands.filter((spec) => spec.tool && spec.name !== 'annotate');

test("each parameter of the server's tools is used, or says that it changes nothing", async () => {
  expect((await Promise.all(commands.map(unusedParameters))).flat()).toEqual([]);
});

test('a parameter that is declared and handed on, but that no operation reads, is found', async () => {
  const spec = commands.find(({ name }) => name === 'hover');
  const inputSchema = { properties: { ...spec.tool.inputSchema.properties, speed: { type: 'number' } } };
  const params = { ...spec.params, speed: { schema: { type: 'number' }, description: 'how fast' } };
  const faulty = { ...spec, params, tool: { ...spec.tool, inputSchema } };
  expect(await unusedParameters(faulty)).toEqual(['browser_hover speed']);
});

test("each choice of the server's tools can be made", () => {
  for (const { tool, params } of commands)
    for (const [name, schema] of Object.entries(tool.inputSchema.properties ?? {})) {
      if (LABEL_PARAMS.includes(name)) continue;
      const ours = choicesOf(params[name].schema);
      if (ours.length > 0) expect(ours, `${tool.name} ${name}`).toEqual(expect.arrayContaining(choicesOf(schema)));
    }
});

test('a parameter of another action of `tabs` gets a note', async () => {
  const notes = [];
  const scope = { notes, invocation: { argv: [] }, page: async () => [] };
  await commands.find(({ name }) => name === 'tabs').run(scope, { index: 1 });
  expect(notes.join()).toMatch(/does not use index/);
});
