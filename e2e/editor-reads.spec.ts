import { expect, test } from './support/fixtures';

const TEXT = `${'long line '.repeat(60)}\n`.repeat(6);

const editors = {
  Monaco: `<script src=/npm/monaco-editor/min/vs/loader.js></script><script>
    require.config({ paths: { vs: location.origin + '/npm/monaco-editor/min/vs' } });
    require(['vs/editor/editor.main'], () => {
      const editor = monaco.editor.create(box, { value: ${JSON.stringify(TEXT)} });
      editor.setPosition({ lineNumber: 4, column: 300 });
      editor.focus();
      window.caret = () => String(editor.getSelections());
    })</script>`,
  'CodeMirror 5': `<link rel=stylesheet href=/npm/codemirror5/lib/codemirror.css><script src=/npm/codemirror5/lib/codemirror.js></script>
    <script>const editor = CodeMirror(box, { value: ${JSON.stringify(TEXT)} });
    editor.setCursor(3, 300);
    editor.focus();
    window.caret = () => ['anchor', 'head'].map((end) => editor.indexFromPos(editor.getCursor(end))).join()</script>`,
};

for (const [name, page] of Object.entries(editors)) {
  test(`a read leaves a selection deep in ${name} as it was, and presses no arrow`, async ({ warm }) => {
    await warm.open(`<!doctype html><div id=box style="height:300px"></div>${page}<script>let arrows = 0;
      addEventListener('keydown', ({ key, isTrusted }) => arrows += /Arrow/.test(key) && !isTrusted, true)</script>`);
    await warm.ok('expect', 'js', 'window.caret', '--timeout', '60s');
    for (const key of ['ArrowLeft', 'Shift+ArrowUp', 'ControlOrMeta+a']) {
      const input = `press ${key}\neval caret()\nget value #box --json\neval caret()\neval arrows`;
      const [before, ...rest] = (await warm.ok('run', '-', { input })).split('\n');
      expect(rest).toEqual([JSON.stringify(TEXT), before, '0']);
    }
    await warm.ok('keyboard', 'type', 'f(a)');
    await warm.ok('expect', 'value', '#box', 'f(a)');
  });
}
