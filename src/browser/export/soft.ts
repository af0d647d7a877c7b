import type { Support, Writer } from './writer';

const SOFTLY: Support = {
  top: `// The test goes on if this check is false, and fails at its end.
const softly = (check) => check().catch((error) => expect.soft(false, 'Soft check: ' + error.message).toBe(true));`,
};

/** Many checks are more than one `expect`, so the whole of one is made soft. */
export function softly(statements: string, write: Writer): string {
  write.use(SOFTLY);
  return `await softly(async () => {\n  ${statements.replaceAll('\n', '\n  ')}\n});`;
}
