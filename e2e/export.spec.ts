import { existsSync, rmSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from './support/fixtures';
import { replay } from './support/replay';

test('an exported test waits for late results, and drags as a person does', async ({ box, site }) => {
  const url = site.page(`<p id=from>From</p><p id=to style="margin-top:200px">To</p><output></output>
    <button id=save onclick="later(() => (localStorage.saved = 'yes'))">Save</button>
    <button id=count onclick="later(() => (window.counted = 1))">Count</button>
    <button id=break onclick="later(() => window.broken && console.error('late'))">Break</button>
    <script>
      const later = (then) => fetch('/wait/400').then(() => fetch('/delay')).then((r) => r.json()).then((ms) => (ms ? setTimeout(then, ms) : then()));
      let moves = 0;
      onpointermove = (event) => (moves += event.buttons);
      onpointerup = (event) => event.target.id === 'to' && moves > 2 && (document.querySelector('output').value = 'dropped');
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
    click '#break'
    expect no-errors`,
  );
  site.page('300', '/delay');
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
