import { Script } from 'node:vm';

function compiles(source: string): boolean {
  try {
    return Boolean(new Script(source));
  } catch {
    return false;
  }
}

function asExpression(source: string): string {
  return `(${source.trimEnd().replace(/;$/, '')}\n)`;
}

/** The first reading that is valid JavaScript: an expression, statements, or either with `await` or `return`. */
export function asProgram(source: string): string {
  const expression = asExpression(source);
  return [expression, source, `(async () => ${expression})`, `(async () => {${source}\n})`].find(compiles) ?? source;
}

/** Playwright code, as an expression or as statements, in a function of `page`. */
export function asPageFunction(source: string): string {
  const returning = `async (page) => ${asExpression(source)}`;
  return compiles(returning) ? returning : `async (page) => {${source}\n}`;
}
