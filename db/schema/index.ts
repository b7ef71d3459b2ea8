export * from './caches';
export * from './record';
export * from './sessions';
