import { relative, sep } from 'node:path';
import { parseExpressionAt, type AnyNode } from 'acorn';
import { isLocatorSyntax } from '../../syntax/target';
import { hasRef, type Exported, type ExportOptions, type HistoryEntry } from './history';
import { TRANSLATIONS } from './playwright-steps';
import type { Writer } from './writer';

const WATCHERS: Record<string, string> = {
  'expect response': `const responses = Array();
context.on('response', (response) => responses.push(response));`,
  'expect no-errors': `const errors = Array();
context.on('weberror', (uncaught) => errors.push(String(uncaught.error())));
context.on('console', (message) => message.type() === 'error' && !message.location().url.endsWith('/favicon.ico') && errors.push(\`\${message.text()} (\${message.location().url})\`));`,
};

function writerFor({ secrets, folder }: ExportOptions, variables: Set<string>, timeout: number | undefined): Writer {
  const value = (given: unknown): string => {
    if (Array.isArray(given)) return `[${given.map(value).join(', ')}]`;
    if (typeof given === 'object' && given !== null) {
      const fields = Object.entries(given).flatMap(([key, item]) =>
        item === undefined ? [] : `${/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key)}: ${value(item)}`,
      );
      return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
    }
    if (typeof given !== 'string') return JSON.stringify(given);
    const pieces = secrets.splitForExport(given).filter((piece) => piece !== '');
    return (
      pieces
        .map((piece) =>
          typeof piece === 'string' ? JSON.stringify(piece) : (variables.add(piece.name), `secret('${piece.name}')`),
        )
        .join(' + ') || "''"
    );
  };
  return {
    value,
    locator: (target) =>
      isLocatorSyntax(target as string)
        ? reprint(parseExpressionAt(target as string, 0, { ecmaVersion: 'latest' }), value)
        : `page.locator(${value(target)})`,
    path: (path) => `nearby(${value(relative(folder, path as string).replaceAll(sep, '/'))})`,
    options(options = {}, separator = '') {
      const written = value({ ...options, timeout: timeout || undefined });
      return written === '{}' ? '' : separator + written;
    },
  };
}

/** A locator is written anew from its syntax tree, which holds only calls and literals. */
function reprint(node: AnyNode, value: Writer['value']): string {
  const again = (part: AnyNode): string => reprint(part, value);
  if (node.type === 'Literal') return node.regex ? String(node.value) : value(node.value);
  if (node.type === 'TemplateLiteral') return value(node.quasis[0]!.value.cooked);
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'UnaryExpression') return `-${again(node.argument)}`;
  if (node.type === 'Property') return `${again(node.key)}: ${again(node.value)}`;
  if (node.type === 'ObjectExpression') return `{ ${node.properties.map(again).join(', ')} }`;
  if (node.type === 'MemberExpression') return `${again(node.object)}.${again(node.property)}`;
  if (node.type !== 'CallExpression') throw new Error(`A locator cannot hold a ${node.type}.`);
  return `${node.callee.type === 'Identifier' ? 'page.' : ''}${again(node.callee)}(${node.arguments.map(again).join(', ')})`;
}

export function toPlaywrightTest(entries: HistoryEntry[], options: ExportOptions): Exported {
  const [variables, skipped] = [new Set<string>(), new Set<string>()];
  const steps: string[] = [];
  let answersAt = 0;
  for (const entry of entries) {
    const { spec, args, timeoutMs } = entry;
    const write = writerFor(options, variables, timeoutMs);
    const answer = (how: unknown, text?: unknown): string =>
      `page.once('dialog', (dialog) => dialog.${how}(${text === undefined ? '' : write.value(text)}));`;
    if (spec.name.startsWith('dialog ')) {
      // Playwright must have the answer before the action that opens the dialog.
      steps.splice(answersAt++, 0, answer(spec.name.slice('dialog '.length), args.promptText));
      continue;
    }
    if (args.dialog) steps.push(answer(args.dialog));
    answersAt = steps.length;
    const code =
      !hasRef(entry) &&
      ((spec as { playwright?: (typeof TRANSLATIONS)[string] }).playwright ?? TRANSLATIONS[spec.name])?.(
        args as never,
        write,
      );
    if (!code) skipped.add(spec.name);
    steps.push(code || `throw new Error(${JSON.stringify(`Write this step by hand: ${spec.name}`)});`);
  }
  const watchers = Object.entries(WATCHERS).flatMap(([name, code]) =>
    entries.some(({ spec }) => spec.name === name) ? code : [],
  );
  const body = [...watchers, ...steps].join('\n');
  const head = [
    ...(body.includes('nearby(') ? ["import { resolve } from 'node:path';"] : []),
    "import { expect, test } from '@playwright/test';\n",
    ...(body.includes('nearby(') ? ["const nearby = (path = '') => resolve(test.info().file, '..', path);\n"] : []),
    ...(variables.size > 0
      ? [
          "function secret(name = '') {\n  const value = process.env[name];\n  if (value === undefined) throw new Error(`${name} is not set.`);\n  return value;\n}\n",
        ]
      : []),
  ];
  const text = `${head.join('\n')}\ntest('recorded session', async ({ page${/\bcontext\./.test(body) ? ', context' : ''} }) => {\n  ${body.replaceAll('\n', '\n  ')}\n});\n`;
  return { text, variables: [...variables], skipped: [...skipped] };
}
