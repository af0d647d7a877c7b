// The apps that need no server of their own. Each function puts one on a site, and gives its URL.
const SPEC = {
  openapi: '3.0.0',
  info: { title: 'Pet shop', version: '1' },
  paths: {
    '/pets/{id}': {
      get: {
        summary: 'Find a pet',
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        responses: { 200: { description: 'The pet' } },
      },
    },
  },
};

export const SERVED_APPS = {
  todomvc: (site) => `${site.url}/npm/todomvc/examples/backbone/index.html`,
  swagger(site) {
    site.page(JSON.stringify(SPEC), '/spec.json');
    site.page(
      (_, response) =>
        setTimeout(() => response.setHeader('content-type', 'application/json').end('{"name":"Rex"}'), 300),
      '/pets/7',
    );
    return site.page(`<link rel=stylesheet href=/npm/swagger-ui-dist/swagger-ui.css><div id=app></div><script src=/npm/swagger-ui-dist/swagger-ui-bundle.js></script>
      <script>SwaggerUIBundle({ url: '/spec.json', dom_id: '#app', validatorUrl: null })</script>`);
  },
};
