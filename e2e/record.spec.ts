import { expect, test } from './support/fixtures';

const PASSWORD = 'Tr0ub4dor &3';
const FORM = `<style>li button { display: none } li:hover button { display: inline }</style>
  <form action="/next"><label>Name <input></label> <label>Word <input id="word" type="password"></label>
  <button type="button" onclick="word.type = 'text'">Show</button>
  <label><input type="checkbox" hidden> Agree</label>
  <select aria-label="Tea"><option value="7">Green<option value="8">Black</select>
  <ul><li>Milk <button type="button" onclick="confirm('Sure?') && this.parentNode.remove()">Drop</button></ul>
  <p data-testid="state" ondblclick="this.textContent = 'Opened'">Shut</p>
  <a href="/never" onmouseover="this.ariaLabel = 'Tooltip'">Leave</a>
  <iframe title="Inner" srcdoc="<button onclick='this.remove()'>Inside</button>"></iframe></form>`;

/** Commands stand in for the person here: the page gets the same trusted events from both. */
async function record(box, ...args) {
  const running = box.run('record', ...args);
  await expect.poll(() => running.said.stdout + running.said.stderr).toMatch(/Recording into|error:/);
  expect(running.said.stderr).not.toContain('error:');
  return { running };
}

test('record writes what is done as a flow that runs, with secrets as variables', async ({ warm, site }) => {
  await warm.ok('navigate', site.page(FORM, '/form'));
  const { running } = await record(warm, 'form.flow', '--base-url', site.url);
  try {
    expect(await warm.fails(2, 'usage', 'record', 'other.flow')).toContain('Another `record`');
    const person = `
      reload
      expect visible text=Inside
      click 'input >> nth=0'
      keyboard type Ada
      press Tab
      click text=Show
      click #word
      keyboard type '${PASSWORD}'
      click text=Agree
      focus select
      press ArrowDown
      hover li
      click text=Drop --dialog accept
      dblclick p
      click p --modifiers Alt --force
      hover text=Leave
      click text=Leave --modifiers Alt --force
      click text=Inside
      navigate ${site.url}/form?again
      expect visible text=Inside
      back`;
    await warm.ok('run', '-', { input: person });
  } finally {
    running.ctrlC();
  }
  const { code, stdout, stderr } = await running;
  expect(code, stderr).toBe(0);
  expect(stdout + stderr).not.toContain(PASSWORD);
  expect(stderr).toContain('set PASSWORD in the environment');
  expect(warm.read('form.flow').trimEnd().split('\n')).toEqual([
    'navigate /form',
    'reload',
    `fill "getByRole('textbox', { name: 'Name' })" Ada`,
    'press Tab',
    `click "getByRole('button', { name: 'Show' })"`,
    `fill "getByRole('textbox', { name: 'Word' })" \${PASSWORD} --secret`,
    expect.stringMatching(/^check .*Agree/),
    expect.stringMatching(/^select .*Tea.* Black$/),
    expect.stringMatching(/^hover /),
    `click "getByRole('button', { name: 'Drop' })" --dialog accept`,
    `dblclick "getByTestId('state')"`,
    `expect text "getByTestId('state')" Opened`,
    `expect visible "getByRole('link', { name: 'Leave' })"`,
    expect.stringMatching(/^click .*Inner.*contentFrame.*Inside/),
    "navigate '/form?again'",
    'navigate /form',
  ]);
  await warm.ok('run', 'form.flow', '--base-url', site.url, { env: { PASSWORD } });
});

test('Ctrl-C leaves the last typed field in the file, and ends the session that record started', async ({
  box,
  site,
}) => {
  const url = site.page('<input aria-label="Note" autofocus>');
  expect(await box.fails(2, 'usage', 'record', 'a.flow')).toContain('--base-url');
  box.write('a.flow', '@tags mine\n');
  const { running } = await record(box, 'a.flow', '--base-url', url);
  await box.ok('keyboard', 'type', 'last words').finally(running.ctrlC);
  expect((await running).code).toBe(0);
  expect(box.read('a.flow')).toMatch(/^@tags mine\nnavigate \/\S+\nfill .*Note.* 'last words'\n$/);
  await box.expectNothingLeft();
});
