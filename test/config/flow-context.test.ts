import { expect, test } from 'vitest';
import { withFlowOptions } from '../../src/companion/session/flow-context';
import { flowContext } from '../../src/config/flow-context';

test("a flow's options go on top of the session's", () => {
  const session = { locale: 'fr', permissions: ['camera'], isMobile: true, screen: { width: 1, height: 1 } };
  const own = { mobile: false, geolocation: '1,2', grantPermissions: ['midi'], ignoreHttpsErrors: true };
  expect(withFlowOptions(session, flowContext(own, { mobile: true }))).toEqual({
    locale: 'fr',
    permissions: ['camera', 'midi', 'geolocation'],
    geolocation: { latitude: 1, longitude: 2 },
    ignoreHTTPSErrors: true,
  });
  expect(flowContext({ header: ['a: 2'], httpCredentials: 'u:p:q' }, { header: ['A: 1', 'B: 1'] })).toMatchObject({
    origins: { headers: { a: '2', B: '1' }, logins: [{ username: 'u', password: 'p:q' }] },
  });
});
