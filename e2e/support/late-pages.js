// Pages on which an action's result comes late, each in another way, and pages that are only ever busy.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const page = (script, more = '') =>
  `<!doctype html><input id=field><button id=go>Go</button><p id=out>before</p>${more}<script>const done = () => { out.textContent = 'after' };
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const script = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const socket = (path) => new WebSocket('ws://' + location.host + path); ${script}</script>`;

const late = (html, steps = [['click', '#go']]) => ({ html, steps, read: ['get', 'text', '#out'], answer: 'after' });
const onClick = (code, more) => late(page(`go.onclick = async () => { ${code} }`, more));

export const LATE_PAGES = {
  debounce: late(
    page(
      `let timer; field.oninput = () => { clearTimeout(timer); timer = setTimeout(() => fetch('/wait/100').then(done), 300) }`,
    ),
    [['fill', '#field', 'tea']],
  ),
  timers: onClick('await sleep(150); await sleep(150); await sleep(200); done()'),
  interval: onClick('let ticks = 0; const id = setInterval(() => ++ticks === 5 && (clearInterval(id), done()), 80)'),
  'timer-xhr': onClick(
    `await sleep(100); const xhr = new XMLHttpRequest(); xhr.onload = () => setTimeout(done, 100); xhr.open('GET', '/wait/200'); xhr.send()`,
  ),
  websocket: late(
    page(`const line = socket('/answer'), opened = new Promise((resolve) => line.onopen = resolve);
    line.onmessage = ({ data }) => data === 'result' ? done() : out.textContent = data; go.onclick = () => opened.then(() => line.send('run'))`),
  ),
  worker: late(
    page(
      `const worker = new Worker(script('onmessage = () => setTimeout(postMessage, 400, 1)')); worker.onmessage = done; go.onclick = () => worker.postMessage(1)`,
    ),
  ),
  transition: late(
    page(
      `out.ontransitionend = done; go.onclick = () => out.style.opacity = 0.5`,
      '<style>p { transition: opacity 400ms }</style>',
    ),
  ),
  animation: onClick('await out.animate({ opacity: [0, 1] }, 400).finished; done()'),
  frames: onClick(
    'const end = performance.now() + 400; while (performance.now() < end) await new Promise(requestAnimationFrame); done()',
  ),
  slices: onClick(`const { port1, port2 } = new MessageChannel(); let left = 80;
    port1.onmessage = () => { for (const end = performance.now() + 5; performance.now() < end; ); --left ? port2.postMessage(0) : done() }; port2.postMessage(0)`),
  'late-module': onClick(`await sleep(100); await import('/wait/300.js'); done()`),
  'child-frame': late(
    page(
      `onmessage = done; go.onclick = () => frames[0].postMessage(0, '*')`,
      `<iframe sandbox=allow-scripts srcdoc="<script>onmessage = () => setTimeout(() => parent.postMessage(0, '*'), 350)</script>"></iframe>`,
    ),
  ),
  'late-navigation': onClick(`await sleep(250); location = '/arrived'`),
  hydration: late(page('setTimeout(() => go.onclick = done, 500)')),
};

const noisy = (script, more) => late(page(`go.onclick = done; ${script}`, `<p id=noise>x</p>${more ?? ''}`));

export const NOISY_PAGES = {
  clock: noisy('setInterval(() => noise.textContent = Date.now(), 50); (function tick() { setTimeout(tick, 1000) })()'),
  toast: noisy('go.addEventListener("click", () => setTimeout(() => noise.remove(), 4000))'),
  spinner: noisy('', '<style>@keyframes spin { to { rotate: 1turn } } #noise { animation: spin 1s infinite }</style>'),
  'game-loop': noisy('(function draw(time) { noise.textContent = time; requestAnimationFrame(draw) })()'),
  chatter: noisy(`socket('/chatter').onmessage = ({ data }) => setTimeout(() => noise.textContent = data, 200)`),
  polling: noisy(`setInterval(() => fetch('/wait/400?' + Date.now()), 150)`),
};

/** Enough of RFC 6455 to push short texts. */
function onUpgrade(request, socket) {
  const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  const accept = createHash('sha1').update(key).digest('base64');
  const send = (text) => socket.writable && socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)]));
  socket.on('error', () => {}).unref();
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  const chatter = request.url === '/chatter' ? setInterval(() => send(`tick ${Date.now()}`), 40).unref() : undefined;
  socket.on('close', () => clearInterval(chatter));
  const sendByte = (byte) => socket.writable && socket.write(Buffer.from([0x82, 1, byte]));
  if (request.url === '/bytes') sendByte(0);
  socket.on('data', ([head, , mask, , , , first]) => {
    if ((head & 0x0f) === 8) return socket.end();
    // Bytes ask for a count, in steps of 0.5 s.
    if ((head & 0x0f) === 2)
      return [...Array((first ^ mask) + 1).keys()].map((at) => setTimeout(sendByte, at * 500, at));
    setTimeout(send, 250, 'running');
    setTimeout(send, 400, 'result');
  });
}

/** Serves each page under its name, and gives the base URL. */
export async function serveLatePages() {
  const server = createServer((request, response) => {
    const [, name, ms] = new URL(request.url, 'http://localhost').pathname.split('/');
    const html = name === 'arrived' ? page('setTimeout(done, 150)') : (LATE_PAGES[name] ?? NOISY_PAGES[name])?.html;
    response.setHeader('content-type', name === 'wait' ? 'text/javascript' : 'text/html');
    setTimeout(() => response.end(html ?? ''), parseInt(ms) || 0);
  }).on('upgrade', onUpgrade);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
