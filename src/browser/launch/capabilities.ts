/** Every group of tools that the server has beyond its default ones. */
export const CAPABILITIES = 'config,network,pdf,storage,testing,vision,devtools';
