import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleHook } from './bundle-hook.mjs';
import { common, dist } from './bundle-options.mjs';
import { root } from './steps.mjs';

/** @type {import('esbuild').Plugin} */
const sqliteLoader = {
  name: 'sqlite-loader',
  setup(bundler) {
    bundler.onResolve({ filter: /^better-sqlite3$/ }, () => ({ path: '../bin/sqlite.cjs', external: true }));
  },
};

/** An adapter's `plugin.ts` becomes one readable file with no imports but Node's, for `init` to copy. */
async function bundlePlugins() {
  const entryPoints = fs
    .readdirSync(path.join(root, 'adapters'))
    .map((harness) => ({ in: path.join(root, 'adapters', harness, 'plugin.ts'), out: harness }))
    .filter((entry) => fs.existsSync(entry.in));
  await build({ ...common, entryPoints, outdir: path.join(dist, 'plugins'), format: 'esm', minify: false });
}

/** Bundled CommonJS packages expect these names, which an ES module lacks. */
const COMMON_JS_NAMES = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url), __filename = import.meta.filename;`;

export async function bundleCli() {
  fs.mkdirSync(dist, { recursive: true });
  for (const name of fs.readdirSync(dist)) if (name !== 'web') fs.rmSync(path.join(dist, name), { recursive: true });

  /** @type {import('esbuild').BuildOptions} */
  const options = {
    ...common,
    outdir: dist,
    format: 'esm',
    // For `.js`, Node would look up the package's type at each of some thousand imports.
    outExtension: { '.js': '.mjs' },
    banner: { js: COMMON_JS_NAMES },
    plugins: [sqliteLoader],
  };
  await Promise.all([
    build({
      ...options,
      entryPoints: {
        cli: 'cli/main.ts',
        analyst: 'harvest/run/analysis/analyst-thread.ts',
      },
      splitting: true,
    }),
    bundleHook(),
    bundlePlugins(),
  ]);
}
