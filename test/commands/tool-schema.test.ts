import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandHelp } from '../../src/commands/help';
import { parseArguments } from '../../src/commands/parse';
import { jsonArguments } from '../../src/commands/tool-calls';
import { paramsOf } from '../../src/commands/tool-params';

const toolWith = (property, root = {}) => ({ name: 't', inputSchema: { properties: { p: property }, ...root } });
const specOf = (tool) => ({ name: 't', summary: '', params: paramsOf(tool), run: async () => ({ result: null }) });
const typed = (tool, word) => parseArguments(specOf(tool), ['--p', word], { cwd: '/' }).args;
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const formats = ['date', 'email'].map((format) => ({ type: 'string', format }));

test.each([
  ['true', true, { a: 1 }, {}],
  ['a format', { type: 'string', format: 'date-time' }, '2026-01-01 10:00', {}],
  ['alternatives told apart by format', { oneOf: formats }, '2026-01-01', {}],
  ["draft 4's bounds", { type: 'number', minimum: 0, exclusiveMinimum: true }, 0.5, {}],
  ["draft 3's required", { type: 'object', properties: { a: { required: true } }, required: true }, { a: 1 }, {}],
  ["OpenAPI's nullable", { type: 'integer', nullable: true }, null, {}],
  ['an old tuple', { type: 'array', items: [{ type: 'string' }, { type: 'number' }] }, ['a', 1], {}],
  ['a tuple', { type: 'array', prefixItems: [{ type: 'string' }], items: { type: 'number' } }, ['a', 1], {}],
  ['an unknown type', { type: 'any' }, 'x', {}],
  ['a mixed enum', { enum: [null, 1, 'a'] }, 'a', {}],
  ['a remote reference', { $ref: 'other.json#/a' }, [1], {}],
  ['an escaped reference', { $ref: '#/$defs/a~1b%20c' }, '7', { $defs: { 'a/b c': { type: 'string' } } }],
  ["draft 7's reference", { $ref: '#/d', maximum: 1 }, 5, { $schema: DRAFT_7, d: { type: 'number' } }],
])('valid input passes %s', (_, property, value, root) => {
  const tool = toolWith(property, root);
  expect(typed(tool, typeof value === 'string' ? value : JSON.stringify(value))).toEqual({ p: value });
  expect(jsonArguments(JSON.stringify({ p: value }), tool)).toEqual({ p: value });
});

test('a schema that refers to itself from many places is read, and still refuses', () => {
  const properties = Object.fromEntries([...Array(40).keys()].map((at) => [`k${at}`, { $ref: '#/$defs/node' }]));
  const tool = toolWith({ $ref: '#/$defs/node' }, { $defs: { node: { type: 'object', properties } } });
  expect(typed(tool, '{"k0":{"k39":{}}}')).toEqual({ p: { k0: { k39: {} } } });
  expect(() => typed(tool, '{"k0":1}')).toThrow('k0');
});

test('help names a way to each of two parameters that make one flag', () => {
  const tool = { name: 't', inputSchema: { properties: { a_b: { type: 'string' }, 'a-b': { type: 'string' } } } };
  expect(commandHelp(specOf(tool))).toMatch(/--a-b TEXT\n +--arg a-b=TEXT/);
});

test('no schema breaks help, and input is taken or refused as usage', () => {
  const keyword = fc.constantFrom(
    ...'type properties items anyOf oneOf allOf enum const required $ref default description nullable p'.split(' '),
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, false, 1, '#', '#/properties/p', 'object', 'array', 'null', 'p'),
      fc.array(tie('node'), { maxLength: 2 }),
      { weight: 3, arbitrary: fc.dictionary(keyword, tie('node'), { maxKeys: 4 }) },
    ),
  }));
  fc.assert(
    fc.property(node, fc.constantFrom('1', 'x', '{}', '[]'), (property, word) => {
      const tool = toolWith(property);
      expect(commandHelp(specOf(tool))).toContain('-p');
      try {
        typed(tool, word);
      } catch (error) {
        expect(error).toMatchObject({ code: 'usage' });
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
