import { elementChecks } from './checks/element-checks';
import { expectEqual } from './checks/expect-equal';
import { pageChecks } from './checks/page-checks';
import { trafficChecks } from './network/traffic-checks';
import { verifications } from './checks/verify';

export const checks = [...elementChecks, ...pageChecks, expectEqual, ...trafficChecks, ...verifications];
