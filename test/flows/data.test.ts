import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRows } from '../../src/flows/data';

const cell = fc.string({ unit: fc.constantFrom(...`a1é,;"' \t\n`) });

test('rows come back as they were saved, each with its line', () => {
  const rows = fc.array(
    fc.tuple(cell, cell).filter(([a, b]) => a + b !== ''),
    { minLength: 1 },
  );
  const style = fc.tuple(fc.constantFrom(',', ';', ' , '), fc.constantFrom('\n', '\r\n', '\r'), fc.boolean());
  fc.assert(
    fc.property(rows, style, (records, [delimiter, end, gaps]) => {
      const write = (text) => (/^[\wé]*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`);
      let text = '';
      const wanted = [['A', 'B'], ...records].map(([A, B]) => {
        if (gaps) text += `\n${delimiter}\n`;
        const line = text.split('\n').length;
        text += `${write(A)}${delimiter}${write(B)}\n`;
        return { line, variables: { A, B } };
      });
      const read = parseRows(text.replaceAll('\n', end), 'a.csv');
      expect(read).toMatchObject(wanted.slice(1));
      expect(new Set(read.map(({ label }) => label)).size).toBe(records.length);
    }),
    { seed: 1 },
  );
});

test.each([
  ['', 'a.csv:1: The file is empty'],
  ['A,B\n', 'a.csv:1: There are column names, but no rows'],
  ['A,B\n1,2\n\n3', 'a.csv:4: The row has 1 value, but line 1 names 2 columns'],
  ['A\n1,2', 'a.csv:2: The row has 2 values'],
  ['\nA,B,A\n1,2,3', 'a.csv:2: Columns 1 and 3 are both named A'],
  ['A,First name\n1,2', 'a.csv:1: Column 2 has a name that no variable can have'],
  ['A,,C\n1,2,3', 'a.csv:1: Column 2 has no name'],
  ['A,B\n1,2\n"3,4\n5,6', 'a.csv:3: A quoted value does not end'],
])('%j is refused with its line', (text, cause) => expect(() => parseRows(text, 'a.csv')).toThrow(cause));

test('empty columns are dropped, and a label never comes from a password', () => {
  expect(parseRows('sep=;\nPassword;USER;;\nhunter2;ada;;\nx;ada', 'a.csv')).toEqual([
    { line: 3, label: 'ada', variables: { Password: 'hunter2', USER: 'ada' } },
    { line: 4, label: 'ada, row 2', variables: { Password: 'x', USER: 'ada' } },
  ]);
});
