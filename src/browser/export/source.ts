import { relative, sep } from 'node:path';
import { parseExpressionAt, type AnyNode } from 'acorn';
import { asPageFunction, asProgram } from '../../syntax/script';
import { isLocatorSyntax } from '../../syntax/target';
import type { ExportOptions } from './history';
import type { Support, Writer } from './writer';

const NEARBY: Support[] = [
  { top: "import { resolve } from 'node:path';" },
  { top: "const nearby = (path = '') => resolve(test.info().file, '..', path);" },
];

const SECRET: Support = {
  top: `function secret(name = '') {
  const value = process.env[name];
  if (value === undefined) throw new Error(name + ' is not set.');
  return value;
}`,
};

export type SourceWriter = Pick<Writer, 'value' | 'locator' | 'path' | 'script' | 'pageFunction'>;

/** Writes values as JavaScript. Each secret that it meets is added to `variables`. */
export function sourceWriter(
  { secrets, folder }: ExportOptions,
  variables: Set<string>,
  use: Writer['use'],
): SourceWriter {
  const secret = (name: string): string => {
    variables.add(name);
    use(SECRET);
    return `secret(${JSON.stringify(name)})`;
  };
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
      pieces.map((piece) => (typeof piece === 'string' ? JSON.stringify(piece) : secret(piece.name))).join(' + ') ||
      "''"
    );
  };
  const locator = (target: unknown): string =>
    isLocatorSyntax(target as string)
      ? reprint(parseExpressionAt(target as string, 0, { ecmaVersion: 'latest' }), value)
      : `page.locator(${value(target)})`;
  return {
    value,
    locator,
    path(path) {
      NEARBY.forEach(use);
      return `nearby(${value(relative(folder, path as string).replaceAll(sep, '/'))})`;
    },
    script(typed, target) {
      const { source, isCalled } = asProgram(typed);
      const run = isCalled
        ? '(element, source) => globalThis.eval(source)(element)'
        : '(_, source) => globalThis.eval(source)';
      return `${locator(target ?? ':root')}.evaluate(${run}, ${value(source)})`;
    },
    pageFunction: (source) => `globalThis.eval(${value(asPageFunction(source))})`,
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
