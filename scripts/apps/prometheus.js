import { installFromConda } from './install.js';
import { startService } from './service.js';

const settings = (port) => ({
  global: { scrape_interval: '15s' },
  scrape_configs: [{ job_name: 'itself', static_configs: [{ targets: [`127.0.0.1:${port}`] }] }],
});

/** A Prometheus that measures only itself. */
export const startPrometheus = () =>
  startService(installFromConda('prometheus', '2.34'), ({ port }) => ({
    command: ['prometheus', `--web.listen-address=127.0.0.1:${port}`],
    path: '/graph',
    files: { 'prometheus.yml': JSON.stringify(settings(port)) },
  }));
