// A flow checks much by a read and `expect equal`. An export has no variables, so the two become one check of the page.
import type { Args } from '../../commands/spec';

export interface Comparison {
  actual: string;
  text: string;
  regex?: boolean;
  not?: boolean;
  soft?: boolean;
}

const CHECKED_READS = /^get (text|value|attr|count|url|title)$/;

export const canBeChecked = (read: string): boolean => CHECKED_READS.test(read);

/** The name and the arguments of the check that says the same, if there is one. */
export function checkFor(
  read: string,
  given: Args,
  { text, regex, not, soft }: Comparison,
): [string, Args] | undefined {
  const kind = CHECKED_READS.exec(read)?.[1];
  if (!kind) return undefined;
  const args = { ...given, not, soft };
  if (kind === 'count')
    return regex || !/^\d+$/.test(text) ? undefined : ['expect count', { ...args, count: Number(text) }];
  // A check of text sees each run of white space as one space.
  if (kind === 'text' && regex && /\n|\\[ntr]/.test(text)) return undefined;
  return [`expect ${kind}`, { ...args, text, regex, exact: !regex || undefined }];
}
