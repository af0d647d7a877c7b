# No flow has a `wait`, and each `get` reads once with no check before it: it must give the final answer.
test:
  paths: [flows]
  app: node server.js ${ORDERS_PORT:-3457}
  baseUrl: http://127.0.0.1:${ORDERS_PORT:-3457}
  appTimeout: 120s
  setup: flows/sign-in.flow
