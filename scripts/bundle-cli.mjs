import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root } from './steps.mjs';

const dist = path.join(root, 'dist');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Some packages' `main` is a UMD file that hides its imports from the bundler.
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
};

/** @type {import('esbuild').Plugin} */
const sqliteLoader = {
  name: 'sqlite-loader',
  setup(bundler) {
    bundler.onResolve({ filter: /^better-sqlite3$/ }, () => ({ path: '../bin/sqlite.cjs', external: true }));
  },
};

/**
 * Whatever sits behind `import()` (transcript readers, detectors, installers) is never needed by a hook.
 * Leaving it out keeps the bundle small, and the database out of reach.
 * @type {import('esbuild').Plugin}
 */
const withoutLazyParts = {
  name: 'without-lazy-parts',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path: specifier, importer }) => {
      if (kind === 'dynamic-import') return { path: specifier, external: true };
      if (/^(better-sqlite3|drizzle-orm)/.test(specifier))
        return { errors: [{ text: `${importer} brings the database into the hook bundle` }] };
      return undefined;
    });
  },
};

export async function bundleCli() {
  fs.mkdirSync(dist, { recursive: true });
  for (const name of fs.readdirSync(dist)) if (name !== 'web') fs.rmSync(path.join(dist, name), { recursive: true });

  await build({
    ...common,
    entryPoints: { cli: 'cli/main.ts' },
    outdir: dist,
    format: 'esm',
    splitting: true,
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [sqliteLoader],
  });
  const hookEntry = path.join(root, 'cli', 'hook', 'main.ts');
  // CommonJS starts measurably faster than an ES module.
  if (fs.existsSync(hookEntry))
    await build({
      ...common,
      entryPoints: [hookEntry],
      outfile: path.join(dist, 'hook.cjs'),
      format: 'cjs',
      plugins: [withoutLazyParts],
    });
}
