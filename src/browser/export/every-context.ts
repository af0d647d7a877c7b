import type { Support, Writer } from './writer';

/** A context that opens later goes through the same changes, in their order. */
const EVERY_CONTEXT: Support = {
  setUp: `const [knownContexts, contextChanges] = [[], []];
const inEveryContext = async (change) => {
  contextChanges.push(change);
  for (const each of knownContexts) await change(each);
};`,
  watch: `knownContexts.push(context);
for (const change of contextChanges) await change(context);`,
};

/** Runs statements that speak of `context` for each context of the test, also those that open later. */
export function inEveryContext(statements: string, write: Writer): string {
  write.use(EVERY_CONTEXT);
  return `await inEveryContext(async (context) => {\n  ${statements.replaceAll('\n', '\n  ')}\n});`;
}
