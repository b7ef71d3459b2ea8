// Hooks run on every tool call, so their bundle is as small and as quick to start as it can be.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { commonJs } from './bundle-options.mjs';
import { root } from './steps.mjs';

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
 * Spares a hook work that the bundler would add or keep. What runs is still the source, and the real libraries.
 * @type {import('esbuild').Plugin}
 */
const quickStart = {
  name: 'quick-start',
  setup(bundler) {
    // Each file's import of these would copy all their exports, so all files share one import.
    bundler.onResolve({ filter: /^node:(fs|path)$/, namespace: 'file' }, ({ kind, path: id }) =>
      kind === 'import-statement' ? { path: id, namespace: 'shared' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path: id }) => ({
      contents: `export * from '${id}'; export default require('${id}');`,
    }));
    // The formatter in `jsonc-parser` fills tables as it loads, so it counts as used unless it is marked.
    bundler.onResolve({ filter: /^\.\/string-intern(\.js)?$/ }, ({ resolveDir }) => ({
      path: path.join(resolveDir, 'string-intern.js'),
      sideEffects: false,
    }));
  },
};

/**
 * No hook is ever called by a harness whose adapter has no wire, so its line of the registry is left out.
 * @type {import('esbuild').Plugin}
 */
const onlyHookedHarnesses = {
  name: 'only-hooked-harnesses',
  setup(bundler) {
    bundler.onLoad({ filter: /adapters[\\/]registry\.ts$/ }, ({ path: file }) => ({
      contents: fs
        .readFileSync(file, 'utf8')
        .replace(/^export .* from '(.+)';/gm, (line, folder) =>
          fs.existsSync(path.join(file, '..', folder, 'wire.ts')) ? line : '',
        ),
    }));
  },
};

export async function bundleHook() {
  /** @type {Record<string, string>} */
  const parts = {};
  await build({
    ...commonJs,
    entryPoints: { hook: 'cli/hook/main.ts' },
    plugins: [withoutLazyParts(parts), onlyHookedHarnesses, quickStart],
  });
  await build({ ...commonJs, entryPoints: parts });
}
