import { Failure } from '../system/errors';

export function parseHeaders(lines: string[] | undefined): Record<string, string> | undefined {
  const entries = lines?.map((line) => {
    const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*(.*?)\s*$/.exec(line) ?? [];
    if (!name) throw new Failure('usage', "A header is written as 'Name: value', on one line.");
    return [name, value];
  });
  // Of two spellings of one name, the later wins.
  return entries && Object.fromEntries(new Map(entries.map((entry) => [entry[0]!.toLowerCase(), entry])).values());
}
