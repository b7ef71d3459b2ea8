import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleHook } from './bundle-hook.mjs';
import { common, commonJs, dist } from './bundle-options.mjs';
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

/** @type {import('esbuild').Plugin} */
const onlyHarvestCommand = {
  name: 'only-harvest-command',
  setup(bundler) {
    bundler.onLoad({ filter: /cli[\\/]commands[\\/]/ }, ({ path: file }) =>
      path.basename(file) === 'harvest.ts' ? undefined : { contents: '' },
    );
  },
};

/** These are half of the harvest's size, and few runs need them. */
const RARE_PARTS = {
  'harvest-zstd-codec': 'lib/harness/zstd-codec.ts',
  'harvest-secretlint': 'lib/core/privacy/secretlint.ts',
};

/** @type {import('esbuild').Plugin} */
const withoutRareParts = {
  name: 'without-rare-parts',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(zstd-codec|secretlint)$/ }, ({ path: specifier }) => ({
      path: `./harvest-${path.posix.basename(specifier)}.cjs`,
      external: true,
    }));
  },
};

export async function bundleCli() {
  fs.mkdirSync(dist, { recursive: true });
  for (const name of fs.readdirSync(dist)) if (name !== 'web') fs.rmSync(path.join(dist, name), { recursive: true });

  /** @type {import('esbuild').BuildOptions} */
  const options = { ...common, outdir: dist, format: 'esm', banner: { js: COMMON_JS_NAMES }, plugins: [sqliteLoader] };
  await Promise.all([
    build({
      ...options,
      entryPoints: {
        cli: 'cli/main.ts',
        reader: 'harvest/ingest/reader-thread.ts',
        analyst: 'harvest/run/analysis/analyst-thread.ts',
      },
      splitting: true,
    }),
    // A harvest follows every session, and loading it would be much of its time. So it is one file, and CommonJS,
    // whose compiled form the launcher can keep.
    build({
      ...commonJs,
      entryPoints: { harvest: 'cli/main.ts' },
      plugins: [sqliteLoader, onlyHarvestCommand, withoutRareParts],
    }),
    build({ ...commonJs, entryPoints: RARE_PARTS }),
    bundleHook(),
    bundlePlugins(),
  ]);
}
