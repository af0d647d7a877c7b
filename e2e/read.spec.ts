import { expect, test } from './support/fixtures';

const FENCE = '```';
const blocks = (...parts) => parts.join('\n\n');

test('read gives an article as Markdown, under a strict CSP, and changes nothing', async ({ warm, site }) => {
  const html = `<header><a href=/>Site</a></header><nav><a href=/menu>Menu</a></nav><main>
    <h1>Tea<a href=#tea>¶</a></h1><p>Brew for <b>three </b><a href="kinds?a=1&b=2">whole</a>
    minutes,<br>at 10<sup>2</sup> degrees. <img alt="A pot" src=pot.png> snake_case *stars* &lt;b&gt;</p>
    <ol start=3><li>Green<ul><li><code>sen\`cha</code></ul><li><s>Black</s></ol><blockquote><p># Good</blockquote>
    <table><caption>Prices</caption><tr><th rowspan=2>Kind<th colspan=2>Cost<tr><th>Cup<th>Pot
    <tr><td>a|b<td colspan=2><p>1<p>2</table><table><tr><td><h2>Laid out</h2><td>beside</table>
    </main><footer>Imprint</footer>`;
  const policy = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'";
  await warm.ok(
    'navigate',
    site.page((_, response) => response.setHeader('content-security-policy', policy).end(html)),
  );
  const watch =
    'new MutationObserver(() => changes++).observe(document, {subtree:true,childList:true,attributes:true})';
  await warm.ok('eval', `window.changes = 0; ${watch}`);
  expect(await warm.ok('read')).toBe(
    blocks(
      '# Tea',
      `Brew for **three** [whole](${site.url}/kinds?a=1&b=2) minutes,\\\n` +
        `at 10^2 degrees. ![A pot](${site.url}/pot.png) snake_case \\*stars\\* \\<b>`,
      '3. Green\n   - ``sen`cha``\n4. ~~Black~~',
      '> \\# Good',
      'Prices',
      '| Kind | Cost Cup | Cost Pot |\n| - | - | - |\n| a\\|b | 1<br>2 | 1<br>2 |',
      '## Laid out',
      'beside',
    ),
  );
  expect(await warm.notes('read')).toContain('without: header, navigation, footer');
  expect(await warm.ok('read', 'body')).toMatch(/Site[^]*Menu[^]*Tea[^]*Imprint/);
  expect(await warm.ok('eval', 'changes')).toBe('0');
});

test('read keeps code exact, however a highlighter has drawn it', async ({ warm }) => {
  const lines = ['if a:', '', '\tb  = "<1>"  ', '  42'];
  const html = lines.map((line) => line.replace('<', '&lt;'));
  const code = html.join('\n');
  const each = (wrap) => html.map(wrap).join('');
  const ways = [
    `<div><pre class=line-numbers><code class=language-py>${code}\n</code><button>Copy</button></pre></div>`,
    `<div class=highlight-py><button aria-label="Copy code"></button><table><tr><td class=linenos><pre>1\n2\n3\n4</pre><td><pre>${code}</pre></table></div>`,
    `<pre data-lang=py>${each((line) => `<span style="display:block">${line}<br></span>`)}</pre>`,
    `<pre class=lang-py>${each((line, at) => `<div style="display:flex"><i style="user-select:none">${at}</i><span>${line}</span></div>`)}</pre>`,
    `<pre class="sourceCode py">${each((line, at) => `<span class=lineno>${at} </span>${line}\n`)}</pre>`,
    `<table data-language=py style="white-space:pre">${each((line, at) => `<tr><td class=lines-num>${at}</td><td class=lines-code>${line}</td></tr>`)}</table>`,
  ];
  await warm.open(`${ways.join('')}<pre>${FENCE}\nx</pre>`);
  const fenced = [`${FENCE}py`, ...lines, FENCE].join('\n');
  expect(await warm.ok('read')).toBe(blocks(...ways.map(() => fenced), `\`${FENCE}\n${FENCE}\nx\n\`${FENCE}`));
});

test('read shows what a person sees of an app, and names what it cannot show', async ({ warm, site }) => {
  const hiding = `display:none visibility:hidden opacity:0 font-size:0 color:transparent height:0;overflow:hidden
    position:absolute;left:-9999px position:absolute;clip:rect(0,0,0,0) content-visibility:hidden transform:scale(0)`;
  const foreign = site.page('<p>framed <a href=in>link</a>').replace('127.0.0.1', 'localhost');
  await warm.open(`${hiding
    .split(/\s+/)
    .map((style) => `<div style="${style}">unseen</div>`)
    .join('')}
    <div style="display:flex"><div>Inbox</div><div>3</div></div>
    <ul><li><input type=checkbox checked style="position:absolute;opacity:0"><div>Milk <button aria-label=Remove></button></div></ul>
    <p><input placeholder=Search value=tea><input type=password value=unseen><select><option>unseen<option selected>All</select>
    <div><template shadowrootmode=open>shadow <slot></slot></template>slotted<b slot=none>unseen</b></div>
    <iframe src=${foreign}></iframe><iframe hidden srcdoc=unseen></iframe>
    <div style="height:0;overflow:hidden">unseen<div><p style="position:fixed;top:0;right:0">escaped</div></div>
    <details><summary>More</summary>unseen</details><p style="opacity:0">${'unseen '.repeat(9)}</p>
    <button id=go onclick="setTimeout(() => this.outerHTML = 'late', 300)">Go</button><p hidden id=gone>unseen</p>`);
  await warm.ok('click', '#go');
  expect(await warm.ok('read')).toBe(
    blocks(
      'Inbox 3',
      '- [x] Milk [Remove]',
      '[Search: tea] [••••] [All]',
      'shadow slotted',
      `framed [link](${new URL('in', foreign)})`,
      'escaped',
      'More',
      'late',
    ),
  );
  expect(await warm.notes('read')).toMatch(/1 closed <details>[^]*1 transparent/);
  expect(await warm.fails(3, 'not-actionable', 'read', '#gone')).toContain('hidden');
});

test('a long page is read in parts, or section by section', async ({ warm }) => {
  const listing = Array.from({ length: 40 }, (_, at) => `line ${at}`).join('\n');
  await warm.open(`<main><h1>Guide</h1><div><h2>Same</h2></div><p>one</p><div><h3>Deep</h3><pre>${listing}</pre>
    <h2 aria-label=Other>Same</h2></div><p>two</p><iframe srcdoc="<h2>Framed</h2>three"></iframe></main><p>after</p>`);
  const { headings, markdown } = await warm.json('read', '--outline');
  expect(markdown.replace(/ \[ref=\w+\]/g, '!')).toBe('# Guide!\n## Same!\n### Deep!\n## Same!\n## Framed!');
  const sections = [];
  for (const at of [1, 3, 4]) sections.push(await warm.ok('read', headings[at].ref));
  expect(sections).toEqual([
    blocks('## Same', 'one', '### Deep', `${FENCE}\n${listing}\n${FENCE}`),
    blocks('## Same', 'two', '## Framed', 'three'),
    blocks('## Framed', 'three'),
  ]);
  const first = await warm.json('read', '--max-chars', '200');
  expect(first.truncated).toBe(true);
  expect(first.markdown).toMatch(new RegExp(`\n${FENCE}\n\n\\[Cut after .*--from ${first.next}`));
  const rest = await warm.ok('read', '--from', String(first.next));
  expect(rest).toMatch(/^```\nline[^]*three$/);
  expect((first.markdown + rest).match(/line \d+/g).join('\n')).toBe(listing);
  await warm.fails(2, 'usage', 'read', '--from', '9999');
});

test('read hides a secret in any markup, and at a cut', async ({ warm }) => {
  const secret = 'qz_*[k`ey|7x';
  await warm.open(`<input type=password><h1>${secret}</h1><p><b>qz_*</b>[k\`ey|7x</p><pre>${secret}</pre>
    <table><tr><th>${secret}<td><a href="/?k=${encodeURIComponent(secret)}">a</a></table>`);
  await warm.ok('fill', 'input', secret);
  expect((await warm.ok('read')).match(/\[secret:PASSWORD\w*\]/g)).toHaveLength(5);
  for (const more of [[], ['--outline'], ['--max-chars', '14']])
    expect(await warm.ok('--json', 'read', ...more)).not.toMatch(/qz|7x/);
});
