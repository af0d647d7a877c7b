import { renderToString } from 'react-dom/server';
import { App } from './app.jsx';

export function renderPage(props) {
  const page = renderToString(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <title>Orders</title>
        <link rel="icon" href="data:," />
      </head>
      <body>
        <main
          id="root"
          data-props={JSON.stringify(props)}
          dangerouslySetInnerHTML={{ __html: renderToString(<App {...props} />) }}
        />
        <script src="/client.js" defer />
      </body>
    </html>,
  );
  return `<!doctype html>${page}`;
}
