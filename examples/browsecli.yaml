# `browsecli test` in this folder starts the shop, signs in once, and runs the flows.
test:
  paths: [flows]
  app: node shop/server.js ${SHOP_PORT:-3456}
  baseUrl: http://127.0.0.1:${SHOP_PORT:-3456}
  setup: flows/parts/login.flow
  var:
    PASSWORD: ${PASSWORD:-open sesame}
