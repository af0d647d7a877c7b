import { buildSync } from 'esbuild';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const bundled = (contents) =>
  `<script>${buildSync({ stdin: { contents, resolveDir: root }, bundle: true, minify: true, write: false }).outputFiles[0].text}</script>`;

// Each page has `model()` and `caret()`, which ask the editor by its own interface.
const editors = {
  Monaco: {
    input: '#box textarea',
    page: () => `<script src=/npm/monaco-editor/min/vs/loader.js></script><script>
      require.config({ paths: { vs: location.origin + '/npm/monaco-editor/min/vs' } });
      require(['vs/editor/editor.main'], () => {
        const editor = monaco.editor.create(box, { value: 'old\\ntext', language: 'python' });
        window.model = () => editor.getValue();
        window.caret = () => String(editor.getSelection());
      })</script>`,
  },
  'CodeMirror 5': {
    input: '#box textarea',
    page: () => `<link rel=stylesheet href=/npm/codemirror5/lib/codemirror.css>
      ${['lib/codemirror', 'mode/javascript/javascript', 'addon/edit/closebrackets'].map((file) => `<script src=/npm/codemirror5/${file}.js></script>`).join('')}
      <script>const editor = CodeMirror(box, { value: 'old\\ntext', autoCloseBrackets: true });
      window.model = () => editor.getValue();
      window.caret = () => ['anchor', 'head'].map((end) => editor.indexFromPos(editor.getCursor(end))).join()</script>`,
  },
  'CodeMirror 6': {
    input: '#box [contenteditable]',
    page: () =>
      bundled(`import { EditorView, basicSetup } from 'codemirror';
        const view = new EditorView({ doc: 'old\\ntext', extensions: basicSetup, parent: box });
        window.model = () => view.state.doc.toString();
        window.caret = () => JSON.stringify(view.state.selection.main)`),
  },
  ProseMirror: {
    input: '#box [contenteditable]',
    page: () =>
      '<link rel=stylesheet href=/npm/prosemirror-view/style/prosemirror.css>' +
      bundled(`import { EditorState } from 'prosemirror-state'; import { EditorView } from 'prosemirror-view';
        import { schema } from 'prosemirror-schema-basic'; import { exampleSetup } from 'prosemirror-example-setup';
        const doc = schema.node('doc', null, ['old', 'text'].map((line) => schema.node('paragraph', null, schema.text(line))));
        const view = new EditorView(box, { state: EditorState.create({ doc, plugins: exampleSetup({ schema }) }) });
        window.model = () => view.state.doc.content.content.map((block) => block.textContent).join('\\n');
        window.caret = () => JSON.stringify(view.state.selection)`),
  },
};

const texts = [
  'def f(a):\n    if (a[0] < "<b>&amp;"):\n\t\treturn {\n\n\n  }  \nend (',
  '',
  '\n  é 日本 😀\n',
  '\n',
  Array.from({ length: 600 }, (_, at) => `${' '.repeat(at % 5)}line ${at} {`).join('\n'),
  'one line',
];

for (const [name, { input, page }] of Object.entries(editors)) {
  test(`fill and get value are exact on ${name}`, async ({ warm }) => {
    await warm.open(`<!doctype html><input id=other onblur="document.title='blurred'">
      <div id=box style="height:300px;overflow:auto"></div>${page()}`);
    await warm.ok('expect', 'visible', `#box >> text=old`, '--timeout', '60s');
    await warm.ok('focus', '#other');
    expect(await warm.json('get', 'value', '#box')).toBe('old\ntext');
    expect(await warm.json('eval', '[document.activeElement.id, document.title, model()]')).toEqual([
      'other',
      '',
      'old\ntext',
    ]);

    for (const [at, text] of texts.entries()) {
      const [written, read] = at % 2 ? [input, '#box'] : ['#box', input];
      expect(await warm.notes('fill', written, '--stdin', { input: `${text}\n` })).not.toContain('field');
      expect(await warm.json('get', 'value', read)).toBe(text);
      expect(await warm.json('eval', 'model()')).toBe(text);
      if (text.length > 1000 && name !== 'ProseMirror')
        expect(await warm.fails(3, 'cannot-tell', 'get', 'text', '#box')).toContain('get value');
    }

    const flow = [
      'press ArrowLeft',
      'press ArrowLeft',
      'press Shift+ArrowLeft',
      'eval caret()',
      "expect value #box 'one line'",
      'eval caret()',
      'press X',
      'eval model()',
    ];
    const [before, after, edited] = (await warm.ok('run', '-', { input: flow.join('\n') })).split('\n');
    expect(after).toBe(before);
    expect(edited).toBe('one lXne');
  });
}

test('fill fails on an editor that is read-only, and gets past one that refuses a paste', async ({ warm }) => {
  await warm.open(`<link rel=stylesheet href=/npm/codemirror5/lib/codemirror.css><script src=/npm/codemirror5/lib/codemirror.js></script>
    <div id=fixed></div><div id=picky contenteditable onpaste="return false">old</div><div id=bare contenteditable>old</div>
    <script>CodeMirror(fixed, { value: 'old', readOnly: true })</script>`);
  expect(await warm.fails(3, 'not-actionable', 'fill', '#fixed', 'new', '--timeout', '2s')).toMatch(/read-only|"old"/);
  for (const target of ['#picky', '#bare']) {
    expect(await warm.notes('fill', target, 'a\n\n  b')).toBe('');
    expect(await warm.json('get', 'value', target)).toBe('a\n\n  b');
  }
});
