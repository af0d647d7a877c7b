// The documented line of each package manager. FILE is the packed file, and URL is the repository.
const IN_PROJECT = ['node_modules/.bin/browsecli'];
const ON_PATH = ['browsecli'];

const npm11 = { from: ['npm', 11], nodes: [20, 24], command: IN_PROJECT, packed: 'npm install -D FILE' };
// npm 12 does not run on Node 20.
const npm12 = { ...npm11, from: ['npm', 12], nodes: [24] };
const pnpm = { from: ['pnpm', 12], nodes: [20, 24], command: IN_PROJECT, packed: 'pnpm add -D FILE' };
const yarn = {
  from: ['@yarnpkg/cli-dist', 4, 'yarn'],
  nodes: [20, 24],
  packed: 'yarn add -D browsecli@FILE',
  git: 'yarn config set approvedGitRepositories URL && yarn add -D browsecli@git+URL',
  // Yarn cannot parse a file URL with no host, and git does not look at the host.
  fileHost: '127.0.0.1',
};
const global = {
  command: ON_PATH,
  packed: 'npm install -g FILE',
  git: 'npm install -g --install-links --allow-git=root git+URL',
};

export const MANAGERS = {
  npm11: { ...npm11, git: 'npm install -D git+URL' },
  npm12: { ...npm12, git: 'npm config set -L project allow-git=root && npm install -D git+URL' },
  pnpm: { ...pnpm, git: 'pnpm add -D --allow-build=browsecli@git+URL git+URL' },
  'yarn-pnp': { ...yarn, command: ['yarn', 'browsecli'], startsNode: true },
  'yarn-node-modules': { ...yarn, command: IN_PROJECT, env: { YARN_NODE_LINKER: 'node-modules' } },
  'npm11-global': { ...npm11, ...global, nodes: [20] },
  'npm12-global': { ...npm12, ...global },
  'pnpm-global': { ...pnpm, command: ON_PATH, nodes: [24], packed: 'pnpm add -g FILE' },
};
