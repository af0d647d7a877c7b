import { parse, type Expression, type SpreadElement, type Super } from 'acorn';
import { Failure, messageOf } from '../system/errors';
import { selectorFault } from './selector';

const FINDERS = ['Role', 'Text', 'Label', 'Placeholder', 'AltText', 'Title', 'TestId'].map((by) => `getBy${by}`);
const PICKERS = ['first', 'last', 'nth'];
const REFINERS = ['filter', 'and', 'or', 'visible', 'within', 'describe'];
const METHODS = [...FINDERS, ...PICKERS, ...REFINERS, 'locator', 'frameLocator', 'contentFrame', 'owner'];

/** Reads `getByRole('button', { name: 'Pay' })` as data: a chain of known methods with literal arguments, called on `frame`. */
export function followLocator(frame: object, target: string): unknown {
  try {
    const [statement, ...rest] = parse(target, { ecmaVersion: 'latest' }).body;
    if (statement?.type !== 'ExpressionStatement' || rest.length > 0) throw new Error('it is not one expression');
    const locator = valueOf(statement.expression, frame) as { count?: unknown };
    if (typeof locator.count !== 'function') throw new Error('it ends at a frame, not at an element');
    return locator;
  } catch (error) {
    throw new Failure('usage', `${target} is not a valid locator: ${messageOf(error)}.`);
  }
}

/** Refuses a malformed locator with no page at hand, by following it through stand-ins for Playwright's objects. */
export function checkLocator(target: string): void {
  const giving = (names: string[], next: () => object): object => Object.fromEntries(names.map((name) => [name, next]));
  const selecting =
    (next: () => object) =>
    (selector: unknown): object => {
      const fault = typeof selector === 'string' && selectorFault(selector);
      if (fault) throw new Error(`in ${JSON.stringify(selector)}, ${fault}`);
      return next();
    };
  const page = (): object => ({
    ...giving(FINDERS, element),
    locator: selecting(element),
    frameLocator: selecting(frame),
  });
  const frame = (): object => ({ ...page(), ...giving(PICKERS, frame), owner: element });
  const element = (): object => ({
    ...page(),
    ...giving([...PICKERS, ...REFINERS, 'count'], element),
    contentFrame: frame,
  });
  followLocator(page(), target);
}

function valueOf(node: Expression | SpreadElement | Super, frame: object): unknown {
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
  if (!METHODS.includes(method) || !receiver[method]) throw new Error(`${method}() does not locate an element`);
  return receiver[method](...node.arguments.map((argument) => valueOf(argument, frame)));
}
