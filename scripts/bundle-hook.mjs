// Hooks run on every tool call, so their bundle is as small and as quick to start as it can be.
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
 * Each import of a CommonJS module would copy all its exports, in every file. Here all files share one `require`,
 * and the modules that few runs of a hook need are loaded by their first call.
 * @type {import('esbuild').Plugin}
 */
const cheapImports = {
  name: 'cheap-imports',
  setup(bundler) {
    const namespace = 'shared';
    bundler.onResolve({ filter: /^node:/ }, ({ kind, path: specifier }) =>
      kind === 'import-statement' ? { path: specifier, namespace } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace }, async ({ path: specifier }) => {
      const real = `require(${JSON.stringify(specifier)})`;
      const { default: exported } = await import(specifier);
      const names = Object.keys(exported).filter((name) => /^[a-z]/.test(name) && typeof exported[name] === 'function');
      const functions = names.map((name) => `export function ${name}(...args) { return ${real}.${name}(...args); }`);
      const whole = /^node:(fs|path)$/.test(specifier) ? real : `{ ${names.join(', ')} }`;
      return { contents: `${functions.join('\n')}\nexport default ${whole};`, resolveDir: root };
    });
  },
};

const LIGHT = path.join(root, 'cli', 'hook', 'light');

export async function bundleHook() {
  /** @type {Record<string, string>} */
  const parts = { 'hook-rare': path.join(LIGHT, 'rare.ts') };
  await build({
    ...commonJs,
    entryPoints: { hook: 'cli/hook/main.ts' },
    alias: {
      'zod/mini': path.join(LIGHT, 'zod.ts'),
      'jsonc-parser': path.join(LIGHT, 'libraries.ts'),
      'write-file-atomic': path.join(LIGHT, 'libraries.ts'),
    },
    external: ['./hook-rare.cjs'],
    logOverride: { 'import-is-undefined': 'error' },
    plugins: [cheapImports, withoutLazyParts(parts)],
  });
  await build({ ...commonJs, entryPoints: parts });
}
