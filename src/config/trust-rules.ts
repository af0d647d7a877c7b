import { camelCase, startOptions } from './start-options';

/** Their values stay on this machine, so a variable in them does too. */
const KEPT_HERE =
  `headless headed browser isolated webmcp mobile blockServiceWorkers allowedOrigins blockedOrigins pageScript realTime
  timeoutAction timeoutNavigation timeoutSettle idleTimeout cdpTimeout outputMaxSize redactUrlParams consoleLevel
  snapshotBoxes codegen background tabGroup sessionName sessionColor`.split(/\s+/);

/** Pages see their values, so these are harmless only as plain text. */
const SEEN_BY_PAGES =
  'viewportSize device userAgent locale timezone geolocation header httpCredentials testIdAttribute'.split(' ');

/** The value with which a switch asks for nothing risky. */
const SAFE_SIDE: Record<string, boolean> = { sandbox: true, extension: false, ignoreHttpsErrors: false };

const RISKS: Record<string, string> = {
  executablePath: 'runs a program',
  browserArg: 'can run a program',
  config: 'can run a program',
  initPage: 'loads code',
  initScript: 'loads code',
  secrets: 'reads a file',
  storageState: 'reads a file',
  userDataDir: 'reads and writes a folder',
  outputDir: 'writes to a folder',
  proxyServer: 'sends your traffic elsewhere',
  proxyBypass: 'sends your traffic elsewhere',
  cdpEndpoint: 'attaches to another browser',
  endpoint: 'attaches to another browser',
  extension: 'attaches to your own browser',
  sandbox: "turns the browser's sandbox off",
  ignoreHttpsErrors: 'accepts forged certificates',
  grantPermissions: 'gives pages a permission',
};

/** Why a key of `browser:` needs trust. One that is not listed as harmless does, so a new option is safe at once. */
export function riskOf(key: string, value: unknown, variables: string[]): string | undefined {
  const name = camelCase(key);
  const { ignored, refused } = startOptions[name]!;
  if (ignored || refused || KEPT_HERE.includes(name) || SAFE_SIDE[name] === value) return undefined;
  if (!SEEN_BY_PAGES.includes(name)) return RISKS[name] ?? 'is not known to be harmless';
  return variables.length > 0 ? `sends ${variables.map((each) => `$${each}`).join(' and ')} away` : undefined;
}
