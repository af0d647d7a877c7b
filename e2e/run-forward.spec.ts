import { expect, test } from './support/fixtures';

/** Notes how each animation ended: `early` if its end came before its time. */
const page = (onClick) => `<button id=go>Go</button><p id=a>A</p><p id=b>B</p><p id=out></p><div id=host></div><script>
  const run = (element, duration) => {
    const [began, animation] = [performance.now(), element.animate({ opacity: [0, 1] }, duration)];
    animation.onfinish = () => out.append(element.id, performance.now() - began < duration - 50 ? ' early;' : ' on time;');
    return animation;
  };
  go.onclick = () => { ${onClick} }</script>`;

async function readAfter(box, site, onClick) {
  await box.ok('navigate', site.page(page(onClick)));
  return (await box.sh("browsecli click '#go'; browsecli get text '#out'")).stdout.trim();
}

test('a read finishes the animations that it would wait for, in their order', async ({ warm, site }) => {
  const inShadow =
    "Object.assign(host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('p')), { id: 'c' })";
  for (const [onClick, answer] of [
    ['run(b, 1500); run(a, 1200)', 'a early;b early;'],
    ['run(b, 1500); run(a, 900).finished.then(() => run(a, 300))', 'a early;a early;b early;'],
    ['run(a, 1200).finished.then(() => run(b, 1200))', 'a early;'],
    ['const later = run(b, 1500); run(a, 1200).finished.then(() => later.cancel())', 'a early;'],
    [`run(${inShadow}, 1500)`, 'c early;'],
    ['run(a, 1500); run(b, 30000)', 'a early;'],
    ['const cut = run(a, 1500); setTimeout(() => (cut.cancel(), out.append("cancelled")), 400)', 'cancelled'],
  ])
    expect(await readAfter(warm, site, onClick), onClick).toBe(answer);
});

test('--real-time lets them take their time', async ({ box, site }) => {
  await box.ok('start', '--real-time');
  expect(await readAfter(box, site, 'run(a, 1000)')).toBe('a on time;');
});
