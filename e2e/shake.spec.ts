import { expect, test } from './support/fixtures';

test('--shake names the one delay that shows a race, and no retry hides it', async ({ box, site }) => {
  const url = site.page(`<p id=out></p><script>
    let currency = 'none';
    fetch('/wait/0?t=' + Date.now()).then(() => (currency = 'EUR'));
    fetch('/wait/150').then(() => (out.textContent = '7 ' + currency));
  </script>`);
  box.write('price.flow', `navigate ${url}\nexpect text #out '7 EUR' --timeout 0`);
  const { code, stdout } = await box.run('test', '--shake', '--seed', '1', '--retries', '1', '--json');
  expect(code).toBe(1);
  const [attempt, ...retries] = JSON.parse(stdout).result.flows[0].attempts;
  expect(retries).toEqual([]);
  expect(attempt.shake.routes).toEqual([expect.stringMatching(/^route \/wait\/0 --method GET --times 1 --delay \w+$/)]);
  expect(attempt.failure.message).toMatch(/^price\.flow:2: [^]*--seed 1 failed\. It is a race\..*\nroute /);
});
