import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLines, quoteWord, splitWords } from '../../src/syntax/flow-words';

const awkward = fc
  .string({
    unit: fc.oneof(
      fc.constantFrom(...`'"\\$\`{}#&|; \t\r\n\u00a0\u2028a=`),
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  })
  .filter((text) => !text.includes('\0'));

test('quoted words come back as they were, from one line', () => {
  fc.assert(
    fc.property(fc.array(awkward), (words) => {
      const [line, ...more] = commandLines(['eval', ...words].map(quoteWord).join(' '));
      expect(more).toEqual([]);
      expect(splitWords(line.source)).toEqual({ words: ['eval', ...words], variables: [] });
    }),
  );
});

test('any line splits or is a usage error', () => {
  fc.assert(
    fc.property(awkward, (line) => {
      try {
        splitWords(line);
      } catch (error) {
        expect(error.code).toBe('usage');
      }
    }),
  );
});

test('variables are found where a shell would expand them', () => {
  expect(splitWords(`a\${A}b "\${B}" '\${C}' \\\${D} "\\\${E}" $5 [href$=x]`)).toEqual({
    words: ['a\x000\0b', '\x001\0', '${C}', '${D}', '${E}', '$5', '[href$=x]'],
    variables: [{ name: 'A' }, { name: 'B' }],
  });
});
