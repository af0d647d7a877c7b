import { parse, type Program } from 'acorn';

function parsed(source: string, inFunction = false): Program | undefined {
  try {
    return parse(source, {
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: inFunction,
      allowReturnOutsideFunction: inFunction,
    });
  } catch {
    return undefined;
  }
}

function asExpression(source: string): string {
  return `(${source.trimEnd().replace(/;$/, '')}\n)`;
}

function isFunctionLiteral(source: string): boolean {
  const [statement, ...more] = parsed(asExpression(source))?.body ?? [];
  return (
    more.length === 0 &&
    statement?.type === 'ExpressionStatement' &&
    statement.expression.type.endsWith('FunctionExpression')
  );
}

/** An async function that gives the value of the source's last expression, as a console would. */
function wrapped(source: string, parameter: string): string {
  if (parsed(asExpression(source), true)) return `async (${parameter}) => ${asExpression(source)}`;
  const last = parsed(source, true)?.body.at(-1);
  const body =
    last?.type === 'ExpressionStatement' ? `${source.slice(0, last.start)};return ${source.slice(last.start)}` : source;
  return `async (${parameter}) => {${body}\n}`;
}

/** Source for `eval` in the page. Only what is written as a function is called, not a value that happens to be one. */
export function asProgram(source: string): { source: string; isCalled: boolean } {
  const isCalled = isFunctionLiteral(source);
  const plain = [asExpression(source), source].find((reading) => parsed(reading));
  // Plain statements stay unwrapped, so that what they declare is global.
  return plain === undefined ? { source: wrapped(source, ''), isCalled: true } : { source: plain, isCalled };
}

/** Playwright code as a function of `page`. */
export function asPageFunction(source: string): string {
  return isFunctionLiteral(source) ? asExpression(source) : wrapped(source, 'page');
}

/** Tells a fault in the script itself from a `SyntaxError` that it meets while it runs. */
export function isValidScript(source: string): boolean {
  return parsed(asProgram(source).source) !== undefined;
}
