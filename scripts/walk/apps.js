import { fileURLToPath } from 'node:url';
import { DJANGO_ADMIN, startDjango } from '../apps/django.js';
import { startOrders, startSwagger, startTodoMvc } from '../apps/from-clone.js';
import { startGitea } from '../apps/gitea.js';
import { startJupyterLab } from '../apps/jupyterlab.js';
import { startNodeRed } from '../apps/node-red.js';
import { startStreamlit } from '../apps/streamlit.js';

function runFlow(name, url, ...variables) {
  const file = fileURLToPath(new URL(`../../e2e/apps/${name}.flow`, import.meta.url));
  return ['run', file, '--base-url', url, ...variables.flatMap((each) => ['--var', each])];
}

/**
 * `prepare(url)` gives the commands that sign in and make some data. The walk starts from where they end.
 * `avoid` matches the lines of controls that would lock the walk out, or make the app call another host.
 */
export const APPS = {
  django: {
    start: startDjango,
    prepare: () => [
      ['fill', '#id_username', DJANGO_ADMIN.name],
      ['fill', '#id_password', DJANGO_ADMIN.password, '--submit'],
      ['click', '.model-user th a'],
    ],
    avoid: /password|"ada"|view site/i,
  },
  gitea: {
    start: startGitea,
    prepare: (url) => [
      // The first user is the administrator, whose pages can call other hosts.
      runFlow('gitea/sign-up', url, 'UNIQUE=admin'),
      ['cookie-clear'],
      runFlow('gitea/sign-up', url, 'UNIQUE=walk'),
      runFlow('gitea/open-issue', url, 'UNIQUE=walk', 'OWNER=ada-walk'),
    ],
    avoid: /@example|settings|migrat|mirror|webhook|rss|open with|english/i,
  },
  jupyterlab: { start: startJupyterLab, avoid: /terminal|"help"|extension|language|jupyter (forum|reference)/i },
  'node-red': { start: startNodeRed, avoid: /manage palette|website/i },
  orders: { start: startOrders, prepare: (url) => [runFlow('orders/flows/sign-in', url)] },
  streamlit: { start: startStreamlit },
  swagger: { start: startSwagger },
  todomvc: {
    start: startTodoMvc,
    prepare: () => ['Buy tea', 'Boil water', 'Wash cups'].map((text) => ['fill', '#new-todo', text, '--submit']),
  },
};
