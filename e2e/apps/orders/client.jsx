import { hydrateRoot } from 'react-dom/client';
import { App } from './app.jsx';

const root = document.getElementById('root');
// Until then the page looks ready, and nothing in it listens.
setTimeout(() => hydrateRoot(root, <App {...JSON.parse(root.dataset.props)} />), 600);
