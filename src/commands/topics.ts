import type { Group } from './spec';

/** The word that `help` takes for each group of commands. */
export const GROUP_TOPICS: Record<Group, string> = {
  Sessions: 'sessions',
  'Go to pages': 'pages',
  Act: 'actions',
  Read: 'reading',
  Check: 'checks',
  'Files and recordings': 'files',
  'Tabs and dialogs': 'tabs',
  'Cookies and storage': 'storage',
  Network: 'network',
  'Mouse and display': 'mouse',
  Develop: 'develop',
  Flows: 'flows',
  MCP: 'mcp',
  'Set up': 'setup',
};

export const TOPICS = [...Object.values(GROUP_TOPICS), 'targets', 'exit-codes'];
