import { expect, test } from './support/fixtures';
import { holds, replay } from './support/replay';

const PAGE = `<meta name=viewport content="width=device-width"><button ontouchstart="window.touched = true">Tap</button>
  <input><script>
    const position = () => new Promise((done) => navigator.geolocation.getCurrentPosition((at) => done(at.coords.latitude), done));
    const timeOfRequest = async (from = Date.now()) => (await fetch('/wait/0?' + from), Date.now() - from);
  </script>`;

test('emulation keeps the login, reaches later tabs, is undone, and is exported', async ({ box, site }) => {
  const url = site.page(PAGE);
  const isPhone = holds(
    'innerWidth === 412 && devicePixelRatio > 2 && /Pixel 7/.test(navigator.userAgent) && navigator.maxTouchPoints > 0',
  );
  const isSlow = holds('await timeOfRequest() >= 150');
  await box.ok('start', '--geolocation', '1,2');
  const input = `navigate ${url}
    eval "document.cookie = 'login=ada'"
    emulate --device 'Pixel 7' --geolocation=-33.9,18.4
    emulate --network 4g --cpu 1.5
    ${isPhone}
    ${isSlow}
    tap button
    ${holds("touched && document.cookie === 'login=ada' && await position() === -33.9")}
    tabs new ${url}
    ${isPhone}
    ${isSlow}
    tabs new ${url} --isolated-context other
    ${isPhone}
    ${isSlow}
    ${holds('await position() === -33.9')}
    emulate --reset
    reload
    ${holds('innerWidth > 1000 && devicePixelRatio === 1 && !/Pixel/.test(navigator.userAgent) && await position() === 1')}
    clipboard set two
    click input
    keyboard type 'one '
    press ControlOrMeta+v
    keyboard insert ' three'
    expect value input 'one two three'`;
  const { run } = await replay(box, input);
  expect(await run()).toContain('1 passed');
});

test('a slow network goes offline and comes back slow, and a reset takes the permission away', async ({ warm }) => {
  await warm.open(PAGE);
  const input = `emulate --network 4g --geolocation 3,4
    network-state-set offline
    emulate --cpu 2
    ${holds('await timeOfRequest().then(() => false, () => true)')}
    network-state-set online
    ${holds('await timeOfRequest() >= 150')}
    emulate --reset
    ${holds("(await navigator.permissions.query({ name: 'geolocation' })).state !== 'granted'")}`;
  const { code, stderr } = await warm.run('run', '-', { input });
  expect(code, stderr).toBe(0);
  expect(await warm.run('emulate', '--reset')).toMatchObject({ code: 0, stdout: '' });
  for (const [message, ...args] of [['at least one'], ['no device', '--device', 'Pixel'], ['--cpu', '--cpu', '0']])
    expect(await warm.run('emulate', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
