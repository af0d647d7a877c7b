import { elementChecks } from './element-checks';
import { pageChecks } from './page-checks';
import { trafficChecks } from './traffic-checks';
import { verifications } from './verify';

export const checks = [...elementChecks, ...pageChecks, ...trafficChecks, ...verifications];
