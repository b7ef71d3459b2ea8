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
 * What sits behind `import()` stays out of the hook bundle. A hook never needs the transcript readers, detectors and
 * installers. What `lib` loads on demand it may need, so that goes in `parts`, to be bundled on its own.
 * @param {Record<string, string>} parts
 * @returns {import('esbuild').Plugin}
 */
function withoutLazyParts(parts) {
  return {
    name: 'without-lazy-parts',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ kind, path: specifier, importer, resolveDir }) => {
        if (/^(better-sqlite3|drizzle-orm)/.test(specifier))
          return { errors: [{ text: `${importer} brings the database into the hook bundle` }] };
        if (kind !== 'dynamic-import') return undefined;
        const [top, ...folders] = path.relative(root, path.resolve(resolveDir, specifier)).split(path.sep);
        if (top !== 'lib' || !specifier.startsWith('.')) return { path: specifier, external: true };
        const name = ['hook', ...folders].join('-');
        parts[name] = path.resolve(resolveDir, specifier);
        return { path: `./${name}.cjs`, external: true };
      });
    },
  };
}

/**
 * These modules take milliseconds to load, and few runs of a hook call them. Each is loaded by its first call.
 * @type {import('esbuild').Plugin}
 */
const loadedOnFirstCall = {
  name: 'loaded-on-first-call',
  setup(bundler) {
    const namespace = 'on-first-call';
    bundler.onResolve({ filter: /^(node:(child_process|crypto)|write-file-atomic)$/ }, (request) =>
      request.namespace === namespace ? undefined : { path: request.path, namespace },
    );
    bundler.onLoad({ filter: /./, namespace }, async ({ path: specifier }) => {
      const { default: real } = await import(specifier);
      const names = Object.keys(real).filter((name) => /^[a-z]/.test(name) && name !== 'subtle');
      const functions = names.map(
        (name) => `export const ${name} = (...args) => require(${JSON.stringify(specifier)}).${name}(...args);`,
      );
      return { contents: `${functions.join('\n')}\nexport default { ${names.join(', ')} };`, resolveDir: root };
    });
  },
};

async function bundleHook() {
  /** @type {Record<string, string>} */
  const parts = {};
  // CommonJS starts measurably faster than an ES module, and `import()` would start Node's loader for those.
  /** @type {import('esbuild').BuildOptions} */
  const options = {
    ...common,
    outdir: dist,
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    supported: { 'dynamic-import': false },
  };
  await build({
    ...options,
    entryPoints: { hook: 'cli/hook/main.ts' },
    plugins: [loadedOnFirstCall, withoutLazyParts(parts)],
  });
  await build({ ...options, entryPoints: parts });
}

/** An adapter's `plugin.ts` becomes one readable file with no imports but Node's, for `init` to copy. */
async function bundlePlugins() {
  const entryPoints = fs
    .readdirSync(path.join(root, 'adapters'))
    .map((harness) => ({ in: path.join(root, 'adapters', harness, 'plugin.ts'), out: harness }))
    .filter((entry) => fs.existsSync(entry.in));
  await build({ ...common, entryPoints, outdir: path.join(dist, 'plugins'), format: 'esm', minify: false });
}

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
  await bundleHook();
  await bundlePlugins();
}
