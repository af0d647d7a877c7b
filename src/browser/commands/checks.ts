import { elementChecks } from './element-checks';
import { expectEqual } from './expect-equal';
import { pageChecks } from './page-checks';
import { trafficChecks } from './traffic-checks';
import { verifications } from './verify';

export const checks = [...elementChecks, ...pageChecks, expectEqual, ...trafficChecks, ...verifications];
