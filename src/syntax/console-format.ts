/** The arguments of a call of `console.log` as a browser's console shows them: `%s` takes a value, and `%c` a style. */
export function formatLogged([format = '', ...values]: string[]): string {
  if (values.length === 0) return format;
  const filled = format.replace(/%([csdifoO%])/g, (whole, letter: string) => {
    if (letter === '%') return '%';
    const value = values.shift();
    return value === undefined ? whole : letter === 'c' ? '' : value;
  });
  return [filled, ...values].join(' ');
}
