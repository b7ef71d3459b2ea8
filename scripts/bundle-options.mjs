import path from 'node:path';
import { root } from './steps.mjs';

export const dist = path.join(root, 'dist');

/** @type {import('esbuild').BuildOptions} */
export const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Some packages' `main` is a UMD file that hides its imports from the bundler.
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
};

/**
 * CommonJS starts measurably faster than an ES module, and `import()` would start Node's loader for those.
 * @type {import('esbuild').BuildOptions}
 */
export const commonJs = {
  ...common,
  outdir: dist,
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  supported: { 'dynamic-import': false },
};
