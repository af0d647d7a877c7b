// All that the daemon can ask of the companion. The daemon imports only the types.
export * from './ops/accessibility';
export * from './ops/capture';
export * from './ops/checks';
export * from './ops/emulation';
export * from './ops/fill';
export * from './ops/lifecycle';
export * from './ops/logs';
export * from './ops/navigation';
export * from './ops/pointer';
export * from './ops/reading';
export * from './ops/recordings';
export * from './ops/routes';
export * from './ops/scripts';
export * from './ops/storage';
export * from './ops/tabs';
export * from './ops/transfer';
export * from './ops/typing';
