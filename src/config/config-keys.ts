/**
 * What becomes of a key of the server's `--config` file: it is read as an option of `start`, it is left to the server
 * with all that lies below it, or it has no effect, for the reason given. `unless` is the value that asks for nothing else.
 */
export type KeyUse =
  { option: string; read?(value: never): unknown } | { passedOn: true } | { idle: string; unless?: unknown };

const PASSED_ON = { passedOn: true } as const;
const NO_PORT = { idle: 'browsecli opens no TCP port' };

function joined(divider: string): (value: unknown) => unknown {
  return (value) => (Array.isArray(value) ? value.join(divider) || undefined : value);
}

/** Of two keys for one option, the later wins. */
export const CONFIG_KEYS: Record<string, KeyUse> = {
  $schema: PASSED_ON,
  'browser.browserName': { option: 'browser' },
  'browser.isolated': { option: 'isolated' },
  'browser.userDataDir': { option: 'userDataDir' },
  'browser.launchOptions': PASSED_ON,
  'browser.launchOptions.channel': { option: 'browser' },
  'browser.launchOptions.executablePath': { option: 'executablePath' },
  'browser.launchOptions.headless': { option: 'headless' },
  'browser.launchOptions.chromiumSandbox': { option: 'sandbox' },
  'browser.contextOptions': PASSED_ON,
  'browser.contextOptions.storageState': { option: 'storageState' },
  'browser.contextOptions.extraHTTPHeaders': {
    option: 'header',
    read: (headers: Record<string, string>) => Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
  },
  'browser.cdpEndpoint': { option: 'cdpEndpoint' },
  'browser.cdpHeaders': PASSED_ON,
  'browser.cdpTimeout': { option: 'cdpTimeout' },
  'browser.remoteEndpoint': {
    option: 'endpoint',
    read: (remote: string | { endpoint: string }) => (typeof remote === 'string' ? remote : remote.endpoint),
  },
  'browser.remoteHeaders': PASSED_ON,
  'browser.initPage': { option: 'initPage' },
  'browser.initScript': { option: 'initScript' },
  extension: { option: 'extension' },
  tabGroup: { option: 'tabGroup' },
  sessionName: { option: 'sessionName' },
  sessionColor: { option: 'sessionColor' },
  background: { option: 'background' },
  'server.port': { option: 'port' },
  'server.host': NO_PORT,
  'server.allowedHosts': NO_PORT,
  sharedBrowserContext: { ...NO_PORT, unless: false },
  capabilities: { idle: 'all capabilities are on' },
  saveSession: { idle: '`browsecli export` writes what a session did', unless: false },
  webmcp: { option: 'webmcp' },
  secrets: PASSED_ON,
  redactUrlParams: { option: 'redactUrlParams', read: joined(',') },
  outputDir: { option: 'outputDir' },
  outputMaxSize: { option: 'outputMaxSize' },
  'console.level': { option: 'consoleLevel' },
  'network.allowedOrigins': { option: 'allowedOrigins', read: joined(';') },
  'network.blockedOrigins': { option: 'blockedOrigins', read: joined(';') },
  testIdAttribute: { option: 'testIdAttribute' },
  'timeouts.action': { option: 'timeoutAction' },
  'timeouts.navigation': { option: 'timeoutNavigation' },
  'timeouts.expect': { idle: 'checks wait as long as actions do, which timeouts.action sets' },
  'timeouts.settle': { option: 'timeoutSettle' },
  'timeouts.idle': { option: 'idleTimeout' },
  imageResponses: { idle: 'an image is saved as a file' },
  filePaths: { idle: 'result files are printed as absolute paths', unless: 'absolute' },
  'snapshot.mode': { idle: 'only `snapshot` takes one', unless: 'none' },
  'snapshot.boxes': { option: 'snapshotBoxes' },
  allowUnrestrictedFileAccess: { idle: 'commands can use any file that you can', unless: true },
  ignoreRoots: { idle: "paths are relative to the caller's folder", unless: true },
  codegen: { option: 'codegen' },
};
