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
  ['```csv\nFIRST_NAME\nAda\n```', 'Markdown code block'],
  ['A\n1,2', 'a.csv:2: The row has 2 values'],
  ['\nA,B,A\n1,2,3', 'a.csv:2: Columns 1 and 3 are both named A'],
  ['A,First name\n1,2', 'a.csv:1: Column 2 has a name that no variable can have. Name it FIRST_NAME'],
  ['ada@example.com,hunter2\nbob@example.com,x', 'a.csv:1: The row does not name the columns'],
  ['Last name,E-mail\n1,2', 'a.csv:1: The row does not name the columns'],
  ['A,B\n1,2\n"3,4\n5,6', 'a.csv:3: A quoted value does not end'],
])('%j is refused with its line', (text, cause) =>
  expect(() => parseRows(text, 'a.csv', ['FIRST_NAME'])).toThrow(cause),
);

test('empty columns are dropped, and a label never comes from a password', () => {
  expect(parseRows('sep=;\nPassword;USER;;\nhunter2;ada;;\nx;ada', 'a.csv')).toEqual([
    { line: 3, label: 'ada', variables: { Password: 'hunter2', USER: 'ada' } },
    { line: 4, label: 'ada, row 2', variables: { Password: 'x', USER: 'ada' } },
  ]);
});

const variablesOf = (text: string, wanted?: string[]) => parseRows(text, 'a.csv', wanted).map((row) => row.variables);

test.each(['Users', 'Users,,,', '#TYPE System.Object', 'Our users\n\nAs of May', '"Users, all"'])(
  'the title %j and columns that no variable can stand for change nothing',
  (title) => {
    for (const wanted of [[], ['B']])
      for (const delimiter of ',;\t') {
        const table = ',First Name,A,B\n0,Ada,a1,b1\n1,Bob,a2,b2'.replaceAll(',', delimiter);
        expect(parseRows(`${title}\n${table}`, 'a.csv', wanted)).toMatchObject([
          { label: 'a1', variables: { A: 'a1', B: 'b1' } },
          { label: 'a2', variables: { A: 'a2', B: 'b2' } },
        ]);
      }
  },
);

test("the flow's variables tell the header from a title that looks like one, and from a value", () => {
  expect(variablesOf('Users\nA\nada', ['A'])).toEqual([{ A: 'ada' }]);
  expect(variablesOf('Exported,2026-05-01\nA,B\n1,2', ['A'])).toEqual([{ A: '1', B: '2' }]);
  expect(variablesOf('A,B\nPIN,x\n1,2', ['PIN'])).toHaveLength(2);
  expect(() => variablesOf('A\nDoe,John\nRoe,Jane', ['A'])).toThrow('a.csv:2: The row has 2 values');
});

test('too many rows are refused, and line breaks in a value are not rows', () => {
  expect(() => variablesOf(`A\n${'1\n'.repeat(1e6)}`)).toThrow('limit of 100000 rows');
  expect(variablesOf(`A\n"${'1\n'.repeat(101_000)}"`)).toHaveLength(1);
});
