import { parse, type Expression, type SpreadElement, type Super } from 'acorn';
import type { Frame, Locator } from 'playwright-core';
import { Failure, messageOf } from '../../system/errors';

const METHODS =
  /^(getBy(Role|Text|Label|Placeholder|AltText|Title|TestId)|locator|frameLocator|contentFrame|owner|filter|first|last|nth|and|or|visible|within|describe)$/;

/** Reads `getByRole('button', { name: 'Pay' })` as data: a chain of known methods with literal arguments. */
export function buildLocator(frame: Frame, target: string): Locator {
  try {
    const [statement, ...rest] = parse(target, { ecmaVersion: 'latest' }).body;
    if (statement?.type !== 'ExpressionStatement' || rest.length > 0) throw new Error('it is not one expression');
    const locator = valueOf(statement.expression, frame) as Locator;
    if (typeof locator.count !== 'function') throw new Error('it ends at a frame, not at an element');
    return locator;
  } catch (error) {
    throw new Failure('usage', `${target} is not a valid locator: ${messageOf(error)}.`);
  }
}

function valueOf(node: Expression | SpreadElement | Super, frame: Frame): unknown {
  if (node.type === 'Literal') return node.value;
  if (node.type === 'Identifier' && node.name === 'page') return frame;
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]!.value.cooked;
  if (node.type === 'UnaryExpression' && node.operator === '-') return -Number(valueOf(node.argument, frame));
  if (node.type === 'ObjectExpression') {
    return Object.fromEntries(
      node.properties.map((property) => {
        if (property.type !== 'Property' || property.computed) throw new Error('options must be written out');
        const { key, value } = property;
        return [key.type === 'Identifier' ? key.name : valueOf(key, frame), valueOf(value, frame)];
      }),
    );
  }
  if (node.type !== 'CallExpression') throw new Error('arguments must be plain strings, numbers, patterns or options');
  const { callee } = node;
  const chained = callee.type === 'MemberExpression' && !callee.computed;
  const name = chained ? callee.property : callee;
  const receiver = (chained ? valueOf(callee.object, frame) : frame) as Record<string, (...args: unknown[]) => unknown>;
  const method = name.type === 'Identifier' ? name.name : '';
  if (!METHODS.test(method) || !receiver[method]) throw new Error(`${method}() does not locate an element`);
  return receiver[method](...node.arguments.map((argument) => valueOf(argument, frame)));
}
