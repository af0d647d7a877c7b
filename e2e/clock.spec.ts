import { expect, test } from './support/fixtures';
import { holds, replay } from './support/replay';

const PAGE = `<html lang=en><title>Clock</title><main><h1>Clock</h1><input aria-label=Name><output>idle</output>
  <button onclick="setTimeout(() => (window.late = (window.late ?? 0) + 1), 300)">Late</button>
  <table><tr><th>A<tr><td>1</table><ul><li>One<li>Two</ul><img src="data:,">
  <div id=ad><a href=#></a><iframe title=Ad srcdoc="<button></button>"></iframe></div></main>
  <script>
    let ticks = 0;
    setInterval(() => ticks++, 60_000);
    setTimeout(() => fetch('/wait/300').then(() => (document.querySelector('output').value = 'expired')), 1_800_000);
  </script>`;

test('the clock holds everywhere, stops none of our work, and is exported', async ({ box, site }) => {
  const url = site.page(PAGE, '/clock');
  const { origin } = new URL(url);
  await box.ok('start', '--timezone', 'Asia/Tokyo', '--locale', 'de-DE', '--geolocation=-33.9,18.4');
  const input = `clock set 2030-01-31T09:30
    navigate ${url}
    click main>button
    ${holds('late === 1')}
    clock pause
    clock set 2031-01-01
    click main>button
    fill input Ada
    screenshot
    get table table
    expect accessible --ignore image-alt --exclude '#ad'
    expect accessible --ignore image-alt --not
    expect count li 1 --at-least
    expect count li 1 --at-most --not
    ${holds("late === 1 && new Date().toISOString() === '2030-12-31T15:00:00.000Z'")}
    clock forward 30m
    ${holds("late === 2 && ticks === 30 && document.querySelector('output').value === 'expired'")}
    clock forward 30m --jump
    ${holds('ticks === 31')}
    reload
    ${holds("new Date().toISOString() === '2030-12-31T16:00:00.000Z'")}
    tabs new ${url} --isolated-context other
    ${holds("new Date().toISOString() === '2030-12-31T16:00:00.000Z' && navigator.language === 'de-DE'")}
    clock resume
    click main>button
    ${holds('late === 1')}
    expect url ${url}`;
  const { code, stderr } = await box.run('run', '-', { input });
  expect({ code, stderr }, stderr).toEqual({ code: 0, stderr: expect.not.stringContaining('work open') });

  const flow = await box.ok('export', '--base-url', origin);
  expect(flow).toContain('navigate /clock');
  expect(flow).toContain('@options --locale de-DE --timezone Asia/Tokyo --geolocation=-33.9,18.4');
  expect(flow).not.toContain(origin);
  const { run } = await replay(box, undefined, '--base-url', origin);
  expect(box.read('out/a.spec.ts')).not.toContain(url);
  expect(await run()).toContain('1 passed');
});

test('the next flow has the real time and the first device again', async ({ box, site }) => {
  const flow = `navigate ${site.page('')}\n${holds('new Date().getFullYear() > 2001 && innerWidth > 1000')}\nclock set 2001-01-01\nclock pause\nemulate --device 'Pixel 7'`;
  for (const name of ['a.flow', 'b.flow']) box.write(name, flow);
  await box.ok('test', 'a.flow', 'b.flow', '--workers', '1');
});

test('bounds, ignored rules and exclusions say what is wrong', async ({ warm }) => {
  await warm.open(PAGE);
  const fails = async (code, message, ...args) =>
    expect(await warm.run('expect', ...args, '--timeout', '0')).toMatchObject({
      code,
      stderr: expect.stringMatching(message),
    });
  await fails(1, /expected: at least 3\s+actual: +2/, 'count', 'li', '3', '--at-least');
  await fails(2, /not both/, 'count', 'li', '3', '--at-least', '--at-most');
  await fails(2, /no rule "image-alts"/, 'accessible', '--ignore', 'image-alts');
  expect(
    await warm.notes(
      'expect',
      'accessible',
      '--target',
      'main',
      '--exclude',
      '#ad',
      '--exclude',
      'img',
      '--exclude',
      '#no',
    ),
  ).toContain('--exclude #no matches nothing.');
});

test('timers that were set before the first clock command go by the clock too', async ({ box, site }) => {
  const url = site.page(`${PAGE}<script>const cleared = setTimeout(() => (ticks = -99), 90_000)</script>`);
  const input = `navigate ${url}
    clock pause
    eval clearTimeout(cleared)
    clock forward 30m
    ${holds("ticks === 30 && document.querySelector('output').value === 'expired'")}`;
  await box.ok('run', '-', { input });
});
