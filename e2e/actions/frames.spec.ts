import { expect, test } from '../support/fixtures';

test('a click and a key wait for the next frame whenever the page could notice it', async ({ warm }) => {
  const seen = 'new IntersectionObserver(([p]) => p.isIntersecting && go()).observe(far)';
  const tall = '<p style="height: 3000px"></p>';
  const kinds = {
    'a frame callback': ['', 'requestAnimationFrame(go)'],
    'a chain of timers': ['', 'setTimeout(() => setTimeout(go))'],
    'an intersection observer': [`<p id=far hidden>x</p><script>${seen}</script>`, 'far.hidden = false'],
    'a resize observer': [
      '<p id=far hidden>x</p><script>new ResizeObserver(() => far.hidden || go()).observe(far)</script>',
      'far.hidden = false',
    ],
    'a scroll of the page': [`${tall}<script>onscroll = go</script>`, 'window.scrollTo(0, 99)'],
    'a scroll of a pane': [
      `<div id=far style="height: 50px; overflow: hidden" onscroll="go()">${tall}</div>`,
      'far.scrollTop = 99',
    ],
    'an animation': [
      '<style>@keyframes a { to { color: red } }</style><p id=far onanimationstart="go()">x</p>',
      "far.style.animation = 'a 9s infinite'",
    ],
    autofocus: ['<p id=far></p>', "act.blur(); far.innerHTML = '<input autofocus onfocus=go()>'"],
  };
  const go = `<title>idle</title><script>const go = () => fetch('/wait/100').then(() => document.title = 'done')</script>`;
  for (const [kind, [page, handler]] of Object.entries(kinds)) {
    for (const action of ['click #act', 'focus #act\npress Enter']) {
      await warm.open(`${go}<button id=act onclick="${handler}">Go</button>${page}`);
      expect(await warm.ok('run', '-', { input: `${action}\nget title --now` }), `${kind}, ${action}`).toBe('done');
    }
  }
});

test('a click waits for a target to come to rest, whatever moves it', async ({ warm }) => {
  const step = "(target.style.marginLeft = (moved += 0.5) + 'px', moved < 10)";
  const movers = {
    frames: `(function next() { if (${step}) requestAnimationFrame(next) })()`,
    'its neighbour':
      "Object.assign(above.animate({ height: ['0px', '10px'] }, { duration: 400, fill: 'forwards' }), { startTime: performance.now() - 50, onfinish: () => moved = 10 })",
  };
  for (const [kind, mover] of Object.entries(movers)) {
    await warm.open(`<button id=start onclick="${mover}">Start</button><div id=above></div><script>let moved = 0</script>
      <button id=target style="padding: 40px" onclick="document.title = moved">Target</button>`);
    expect(await warm.ok('run', '-', { input: 'click #start\nclick #target\nget title' }), kind).toBe('10');
  }
});
