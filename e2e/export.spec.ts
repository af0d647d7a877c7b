import { existsSync, renameSync, rmSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { buildSync } from 'esbuild';
import sharp from 'sharp';
import { root } from './support/box';
import { baselineFile } from './support/browser';
import { expect, test } from './support/fixtures';
import { replay } from './support/replay';

test('an exported test waits for late results, and drags as a person does', async ({ box, site }) => {
  const url = site.page(`<p id=from>From</p><p id=to style="margin-top:200px">To</p><output></output>
    <button id=save onclick="later(() => (localStorage.saved = 'yes'))">Save</button>
    <button id=count onclick="later(() => (window.counted = 1))">Count</button>
    <button id=break onclick="later(() => window.broken && console.error('late'))">Break</button>
    <input oninput="setTimeout(() => (offer.textContent = this.value), 900)">
    <button id=offer onclick="document.title = this.textContent">Stale</button>
    <script>
      const later = (then) => fetch('/wait/400').then(() => fetch('/delay')).then((r) => r.json()).then((ms) => (ms ? setTimeout(then, ms) : then()));
      let moves = 0;
      onpointermove = (event) => (moves += event.buttons);
      const drop = (event) => event.target.id === 'to' && moves > 2 && (document.querySelector('output').value = 'dropped');
      onpointerup = drop;
      onselectstart = () => false;
    </script><script src=/state.js></script>`);
  site.page('0', '/delay');
  site.page('', '/state.js');
  const { run } = await replay(
    box,
    `navigate ${url}
    drag '#from' '#to'
    expect text output dropped
    click '#save'
    reload
    expect js 'localStorage.saved'
    click '#count'
    eval 'counted.toFixed()'
    fill input Fresh
    click '#offer'
    expect title Fresh
    click '#break'
    expect no-errors`,
  );
  site.page('300', '/delay');
  site.page('onpointerup = null; setTimeout(() => (onpointerup = drop), 1000)', '/state.js');
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
  site.page('window.broken = true', '/state.js');
  expect(await run()).toMatch(/late[^]*1 failed/);
});

test('an exported test keeps options, dialogs, files and contexts', async ({ box, site }) => {
  const file = site.page((_, response) =>
    response.setHeader('content-disposition', 'attachment; filename=a.txt').end('x'),
  );
  const url = site.page(`<html lang=en><title>Form</title><main><input id=name aria-label=Name><ul><li>One<li>Two</ul>
    <button id=ask onclick="document.title = prompt('A?') + prompt('B?')">Ask</button><button id=quiet>Quiet</button>
    <input type=file aria-label=File onchange="document.title = files[0].name"><a href=${file}>Get</a>
    <div id=zone ondragover="return false" ondrop="document.title = event.dataTransfer.getData('text/plain'); return false">Zone</div>
    <div id=box style="width:40px;height:40px;background:teal"></div></main>`);
  box.write('up.txt', 'x');
  box.write('got/a.txt', 'mine');
  const { notes, run } = await replay(
    box,
    `navigate ${url}
    verify-value textbox Name '#name' ''
    verify-list-visible List ul One Two
    verify-element-visible button Ask
    verify-text-visible Zone
    expect accessible --target ul --tags wcag2a
    click '#quiet' --dialog dismiss
    click '#ask'
    dialog accept a
    dialog accept b
    expect title ab --exact
    click '[type=file]'
    file-upload up.txt
    expect title up.txt
    drop '#zone' --data '{"text/plain":"dropped"}'
    expect title dropped
    download a got
    focus '#name'
    press é --timeout 20s
    expect value '#name' é
    mouse-drag-xy 1 1 5 5
    wait-for --text Never --text-gone Nothing
    expect screenshot box.png --target '#box' --update
    screenshot shots/a.webp --max-size 100 --mask ul --annotate
    eval 'document.cookie = "a=1"' --filename value.txt
    tabs new ${url} --isolated-context other
    expect js '!document.cookie'
    tabs select 0
    expect js document.cookie`,
  );
  expect(notes).toMatch(/screenshot --annotate[^]*axe-core, sharp/);
  // An exported test runs in Chromium, and so takes that browser's baseline.
  renameSync(box.path(baselineFile('box.png')), box.path('box.png'));
  const written = ['shots', 'got/a (1).txt', 'value.txt'].map((name) => box.path(name));
  for (const path of written) rmSync(path, { recursive: true });
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
  expect(written.filter((path) => !existsSync(path))).toEqual([]);
  expect(box.read('got/a.txt')).toBe('mine');
  expect(await sharp(box.path('shots/a.webp')).metadata()).toMatchObject({ format: 'webp', width: 100 });
});

test('in an exported test, media, routes and being offline hold in every context', async ({ box, site }) => {
  const home = site.page('<p>Home');
  const holds = `expect js "matchMedia('(prefers-color-scheme: dark)').matches"
    expect js "fetch('/api').then((answer) => answer.status === 201)"
    expect js "fetch('/gone').then((answer) => answer.status === 404)"`;
  const { run } = await replay(
    box,
    `navigate ${home}
    route /gone --status 500
    tabs new ${home} --isolated-context early
    emulate-media --color-scheme dark
    route /api --status 201
    unroute --pattern /gone
    tabs select 0\n${holds}
    tabs new ${home} --isolated-context late\n${holds}
    network-state-set offline
    tabs select 1
    expect js '!navigator.onLine'
    tabs new data:text/html,Here --isolated-context last
    expect js '!navigator.onLine'`,
  );
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
});

test('an exported test checks the same elements, in the same frames, with the same login', async ({ box, site }) => {
  const inner = (words, more = '') => `<p id=intro>${words}</p><ul><li>One<li>Two</ul>${more}`;
  const twin = site.page(inner('hello', '<b>Error</b>'));
  const page = (first, heading) => `${first}<iframe title=Chat src=/inner></iframe><h1>${heading}</h1><i>3 left</i>
    <output></output><button onclick="sessionStorage.clear()">Log out</button>
    <script>document.querySelector('output').value = sessionStorage.user ?? 'nobody'</script>`;
  site.page(inner('hello'), '/inner');
  const url = site.page(page('', 'Welcome'), '/home');
  const sessionStorage = [{ name: 'user', value: 'ada' }];
  box.write('login.json', JSON.stringify({ origins: [{ origin: site.url, sessionStorage }] }));
  await box.ok('start', '--storage-state', 'login.json');
  await box.ok('navigate', url);
  const [, heading] = /Welcome.*\[ref=(\w+)\]/.exec(await box.ok('snapshot'));
  const soft = '--soft --timeout 1s';
  const { notes, run } = await replay(
    box,
    `expect text '#intro' hello ${soft}
    expect count li 2 ${soft}
    expect hidden b ${soft}
    expect text ${heading} Welcome ${soft}
    LEFT = get text i --timeout 1s
    SUM = eval '1 + 1'
    expect equal \${LEFT} '3 left' --soft
    expect equal \${SUM} 2
    expect text output ada
    click button
    reload
    expect text output nobody`,
  );
  expect(notes).toContain('Left out: 1 of');
  expect(box.read('out/a.spec.ts')).not.toMatch(/getBy.*(hello|Welcome).*toContainText/);
  site.page(page(`<iframe title=Chat hidden src=${twin}></iframe>`, 'Welcome'), '/home');
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
  site.page(inner('bye', '<p>hello</p><li>Three</li><b>Error</b>'), '/inner');
  site.page(page('', 'Closed').replace('3 left', '4 left'), '/home');
  const failures = stripVTControlCharacters(await run())
    .split('Error: Soft check')
    .slice(1);
  expect(failures).toEqual(
    [/bye/, /Received: +3/, /Received: +1/, /Closed/, /4 left/].map((each) => expect.stringMatching(each)),
  );
});

test('an exported test fills and reads editors', async ({ box, site }) => {
  const contents = `import { EditorState } from 'prosemirror-state'; import { EditorView } from 'prosemirror-view';
    import { schema } from 'prosemirror-schema-basic'; import { exampleSetup } from 'prosemirror-example-setup';
    import * as code from 'codemirror';
    window.views = [
      new EditorView(rich, { state: EditorState.create({ schema, plugins: exampleSetup({ schema, menuBar: false }) }) }),
      new code.EditorView({ doc: 'old', extensions: code.basicSetup, parent: six }),
      CodeMirror(five, { value: 'old' }),
    ];`;
  site.page(
    buildSync({ stdin: { contents, resolveDir: root }, bundle: true, write: false }).outputFiles[0].text,
    '/editors.js',
  );
  const url = site.page(`<link rel=stylesheet href=/npm/codemirror5/lib/codemirror.css>
    <link rel=stylesheet href=/npm/prosemirror-view/style/prosemirror.css>
    <div id=rich></div><div id=six></div><div id=five></div><div id=plain contenteditable>old</div>
    <script src=/npm/codemirror5/lib/codemirror.js></script><script src=/editors.js></script>`);
  const text = String.raw`$'if (a < b) {\n\n  go'`;
  const models = `[views[0].state.doc.content.content.map((p) => p.textContent).join(' '), views[1].state.doc, views[2].getValue()]`;
  const lines = ['#rich', '#six', '#five'].map((editor) => `fill ${editor} ${text}\nexpect value ${editor} ${text}`);
  const { run } = await replay(
    box,
    `navigate ${url}\n${lines.join('\n')}
    fill #plain new
    expect value #plain new
    expect js "${models}.every((each) => /^if .a < b. [{][^a-z]+go$/.test(each))"`,
  );
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
});
