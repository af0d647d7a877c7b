import { expect, test } from './support/fixtures';

const PAGE = `<form id=checkout><label>Email address <input name=email></label><input type=password id=pin>
  <input placeholder=Search><button id=submit-order class=primary data-testid=pay>Place order</button></form>
  <a href=#>Sign in</a><button hidden id=cancel>Cancel</button><p id=field-482>Welcome back, Ada</p>
  <ul><li id=row-1 class=item>One<li id=row-2 class=item>Two</ul><b>Code quince tart</b>
  <textarea>private notes</textarea><iframe srcdoc="<p id=intro>hello"></iframe>`;

const CASES = {
  '#sumbit-order': ['#submit-order'],
  '#checkout .primry': ['#checkout .primary'],
  '#submit': ['#submit-order'],
  '#email': ['[name="email"]'],
  'div.actions > #submit-order': ['#submit-order'],
  '#field-17': ['#field-482'],
  '.itme': ['.item >> visible=true >> nth=0'],
  '#intor': ['#intro'],
  'text=Welcom back': ['text=Welcome back, Ada'],
  "getByRole('button', { name: 'Place ordre' })": ["getByRole('button', { name: 'Place order' })"],
  "getByRole('button', { name: 'Sign in' })": ["getByRole('link', { name: 'Sign in' })"],
  "getByLabel('E-mail address')": ["getByLabel('Email address')"],
  "getByLabel('Search')": ["getByPlaceholder('Search')"],
  "getByTestId('pya')": ["getByTestId('pay')"],
  '#row-7': undefined,
  '#cancle': undefined,
  '#logout': undefined,
  'text=Sign out': undefined,
  'text=Code qiunce tart': undefined,
  'text=privat notes': undefined,
};

test('a target that matches nothing gets near matches that work, and no others', async ({ warm }) => {
  await warm.open(PAGE);
  await warm.ok('fill', '#pin', 'quince tart');
  const errorOf = async (...args) => JSON.parse((await warm.run('--json', ...args, '--timeout', '0')).stdout).error;
  const found = {};
  for (const target of Object.keys(CASES)) found[target] = (await errorOf('hover', target)).suggestions;
  expect(found).toEqual(CASES);
  const checks = Object.values(CASES).flatMap((each) =>
    (each ?? []).map((target) => `expect count ${JSON.stringify(target)} 1`),
  );
  await warm.ok('run', '-', { input: checks.join('\n') });
  expect((await errorOf('get', 'text', '#intor')).message).toMatch(/^Nothing matches.*\nNear matches:\n +#intro$/);
  expect(await errorOf('expect', 'count', '.itme', '2')).toMatchObject({
    code: 'check-failed',
    suggestions: ['.item'],
  });
  expect((await errorOf('expect', 'visible', '#intor')).message).toMatch(
    /no element matches\nNear matches:\n +#intro$/,
  );
});
