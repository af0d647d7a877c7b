import { oneLine, type Output } from '../../protocol/outcome';
import type { Plan } from './plan';

/** What `test --list` prints: one test a line. */
export function listTests({ tests, shard }: Plan): Output {
  const listed = tests.map(({ result: { name, file, tags, skipReason, row, repeat } }) => ({
    name,
    file,
    tags,
    skipReason,
    row,
    repeat,
  }));
  const lines = listed.map(({ name, tags, skipReason }) => {
    const skipped = skipReason === undefined ? '' : `(skipped: ${skipReason})`;
    return [name, tags.map((tag) => `@${tag}`).join(' '), skipped]
      .filter(Boolean)
      .map((part) => oneLine(part))
      .join('  ');
  });
  return { result: { tests: listed, shard }, text: lines.join('\n') };
}
