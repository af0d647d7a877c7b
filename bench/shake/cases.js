// Small pages with a planted race. `page(true)` is the mended twin. `api` is an address that is new in each run, where
// a POST adds its body to a list, a PUT replaces the list, and a GET gives it. `/echo/TEXT?ms=N` answers after N ms.
const SHOW = `<button id=go>Go</button><input id=field><p id=out></p><script>
  const api = '/api/' + new URLSearchParams(location.search).get('run') + '/items';
  const text = async (url, options) => (await fetch(url, options)).text();
  const show = (value) => (out.textContent = value);
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
</script>`;

const script = (code, before = '') => `${SHOW}${before}<script>${code}</script>`;

export const races = {
  'answers out of order': {
    page: (mended) =>
      script(`field.oninput = async () => {
        const asked = field.value;
        const answer = await text('/echo/' + asked + '?ms=' + asked.length * 80);
        if (${mended ? 'asked === field.value' : true}) show('Results for ' + answer);
      };`),
    flow: ['focus #field', 'keyboard type tea', "expect text #out 'Results for tea' --exact"],
  },
  'a script that arrives late': {
    page: (mended) =>
      script(
        `text('/echo/7?ms=150').then(async (price) => {
          ${mended ? "if (!window.money) await new Promise((resume) => lib.addEventListener('load', resume));" : ''}
          show(money(price));
        });`,
        '<script id=lib async src=/money.js></script>',
      ),
    flow: ["expect text #out '7 EUR'"],
  },
  'a double submit by a resend': {
    page: (mended) =>
      script(`go.onclick = async () => {
        const send = () => text(api${mended ? " + '?once'" : ''}, { method: 'POST', body: 'order' });
        let second;
        const resend = setTimeout(() => (second = send()), 200);
        await send();
        clearTimeout(resend);
        await second;
        show(await text(api));
      };`),
    flow: ['click #go', 'expect text #out order --exact'],
  },
  'a double submit by a second click': {
    page: (mended) =>
      script(`go.onclick = async () => {
        const body = field.value;
        if (!body) return;
        ${mended ? "field.value = '';" : ''}
        await text(api, { method: 'POST', body });
        field.value = '';
        show(await text(api));
      };`),
    flow: [
      'fill #field order',
      'click #go --timeout 300ms',
      'click #go',
      'expect request items --method POST --count 1',
    ],
  },
  'a save that a navigation overtakes': {
    page: (mended) =>
      script(`if (location.search.includes('done')) text(api).then((items) => show('Saved: ' + items));
      go.onclick = async () => {
        ${mended ? 'await' : ''} fetch(api, { method: 'POST', body: 'note' });
        await pause(150);
        location.search += '&done';
      };`),
    flow: ['click #go', "expect text #out 'Saved: note'"],
  },
  'a read that overtakes a write': {
    page: (mended) =>
      script(`go.onclick = async () => {
        ${mended ? 'await' : ''} text(api, { method: 'POST', body: 'milk' });
        await pause(100);
        show('List: ' + (await text(api)));
      };`),
    flow: ['click #go', "expect text #out 'List: milk'"],
  },
  'two writes to one address': {
    page: (mended) =>
      script(`go.onclick = async () => {
        const draft = text(api, { method: 'PUT', body: 'draft' });
        await ${mended ? 'draft' : 'pause(100)'};
        await Promise.all([draft, text(api, { method: 'PUT', body: 'final' })]);
        show(await text(api));
      };`),
    flow: ['click #go', 'expect text #out final'],
  },
  'one of twelve answers needed first': {
    page: (mended) =>
      script(`let currency;
      const settings = text('/echo/EUR').then((answer) => (currency = answer));
      text('/echo/7?ms=150').then(async (price) => {
        ${mended ? 'await settings;' : ''}
        show(price + ' ' + currency);
      });
      for (let n = 0; n < 10; n++) text('/echo/widget-' + n);`),
    flow: ["expect text #out '7 EUR'"],
  },
  'a message to a frame that is not there yet': {
    page: (mended) =>
      script(`onmessage = ({ data }) => show(data);
      go.onclick = () => {
        const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/frame' }));
        const greet = () => frame.contentWindow.postMessage('hello');
        ${mended ? 'frame.onload = greet' : 'setTimeout(greet, 300)'};
      };`),
    flow: ['click #go', "expect text #out 'got hello'"],
  },
};

/** Sound pages, whose flows have little time to spare. */
export const sound = {
  'a check with a short timeout': {
    page: () => script(`field.oninput = () => setTimeout(async () => show(await text('/echo/found')), 300);`),
    flow: ['fill #field tea', 'expect text #out found --timeout 600ms'],
  },
  'a chain of twelve requests': {
    page: () =>
      script(`go.onclick = async () => {
        for (let n = 0; n < 12; n++) await text('/echo/' + n);
        show('done');
      };`),
    flow: ['click #go', 'expect text #out done --timeout 0'],
  },
  'an answer that takes most of the timeout': {
    page: () => script(`go.onclick = async () => show(await text('/echo/done?ms=1500'));`),
    flow: ['click #go', 'expect text #out done --timeout 0'],
  },
  'a save that outlives its page': {
    page: () =>
      script(`const look = async () => show(await text(api)) || setTimeout(look, 100);
      if (location.search.includes('done')) look();
      go.onclick = () => {
        fetch(api, { method: 'POST', body: 'note', keepalive: true });
        location.search += '&done';
      };`),
    flow: ['click #go', 'expect text #out note'],
  },
  'a poll beside a save': {
    page: () =>
      script(`setInterval(() => text(api), 100);
      go.onclick = async () => {
        await text(api, { method: 'POST', body: 'milk' });
        show(await text(api));
      };`),
    flow: ['wait 500ms', 'click #go', 'SHOWN = get text #out', 'expect equal "${SHOWN}" milk'],
  },
};

/** Real races that a flow's own waiting, or the place where a route holds a request, keeps out of sight. */
export const outOfReach = {
  'the answers of two clicks out of order': {
    page: () => script(`let n = 0; go.onclick = async () => show(await text('/echo/page-' + ++n));`),
    flow: ['click #go', 'click #go', 'expect text #out page-2'],
  },
  'a late answer that overwrites typing': {
    page: () => script(`text('/echo/old').then((name) => (field.value = name));`),
    flow: ['fill #field new', 'expect value #field new'],
  },
  'a click before its handler has loaded': {
    page: () => script('', '<script async src=/handler.js></script>'),
    flow: ['click #go', 'expect text #out clicked'],
  },
  'an old answer that is slow on its way back': {
    page: () =>
      script(`go.onclick = async () => {
        text(api).then((items) => show('List: ' + items));
        await pause(100);
        show('List: ' + (await text(api, { method: 'POST', body: 'milk' })));
      };`),
    flow: ['click #go', "expect text #out 'List: milk'"],
  },
};

export const files = {
  '/money.js': "window.money = (price) => price + ' EUR';",
  '/handler.js': "go.onclick = () => show('clicked');",
  '/frame': "<script>onmessage = ({ data }) => parent.postMessage('got ' + data);</script>",
};
