import path from 'node:path';
import { listFolder } from '@/lib/base/files/text';

export interface CacheKind {
  /** A file beside the folder, from which it can be made again. */
  manifest: RegExp;
  /** Getting it back takes an install, and perhaps the network. */
  isDependencies?: true;
}

const NODE = /^package\.json$/;
const PYTHON = /^(pyproject\.toml|requirements[\w.-]*\.(txt|in)|setup\.(py|cfg)|Pipfile|tox\.ini|pytest\.ini)$/;
const GRADLE = /^(build|settings)\.gradle(\.kts)?$/;

// Names such as dist, out and vendor are missing on purpose: people keep things there that no build makes.
const KINDS = new Map<string, CacheKind>([
  ['node_modules', { manifest: NODE, isDependencies: true }],
  ['.next', { manifest: NODE }],
  ['.nuxt', { manifest: NODE }],
  ['.svelte-kit', { manifest: NODE }],
  ['.angular', { manifest: NODE }],
  ['.turbo', { manifest: NODE }],
  ['.parcel-cache', { manifest: NODE }],
  ['.docusaurus', { manifest: NODE }],
  ['target', { manifest: /^(Cargo\.toml|pom\.xml|build\.sbt)$/ }],
  ['__pycache__', { manifest: new RegExp(`\\.py$|${PYTHON.source}`) }],
  ['.venv', { manifest: PYTHON, isDependencies: true }],
  ['venv', { manifest: PYTHON, isDependencies: true }],
  ['.tox', { manifest: PYTHON }],
  ['.pytest_cache', { manifest: PYTHON }],
  ['.mypy_cache', { manifest: PYTHON }],
  ['.ruff_cache', { manifest: PYTHON }],
  ['.gradle', { manifest: GRADLE }],
  ['.build', { manifest: /^Package\.swift$/ }],
  ['Pods', { manifest: /^Podfile$/, isDependencies: true }],
  ['_build', { manifest: /^(mix\.exs|dune-project|rebar\.config)$/ }],
  ['.dart_tool', { manifest: /^pubspec\.yaml$/ }],
  ['.stack-work', { manifest: /^stack\.yaml$/ }],
  ['.zig-cache', { manifest: /^build\.zig$/ }],
]);

/** Single files that tools leave behind. They are never listed, but they do not keep a worktree. */
export const CACHE_FILE = /(^|\/)(\.DS_Store|Thumbs\.db|\.eslintcache|next-env\.d\.ts|[^/]+\.tsbuildinfo)$/;

export function cacheKindOf(folder: string): CacheKind | undefined {
  return KINDS.get(path.basename(folder));
}

export function manifestBeside(folder: string): string | undefined {
  const kind = cacheKindOf(folder);
  return kind && listFolder(path.dirname(folder)).find((name) => kind.manifest.test(name));
}

/**
 * The folder that an ignored path from git lies in, or is, if its name is a cache's. A cache that ignores itself from
 * within, as `.venv` does, shows in git only by its contents.
 */
export function cacheAround(checkout: string, ignored: string): string | undefined {
  const parts = ignored.replace(/\/$/, '').split('/');
  const named = parts.flatMap((part, depth) => (KINDS.has(part) ? parts.slice(0, depth + 1).join('/') : []));
  return named.find((name) => manifestBeside(path.join(checkout, name))) ?? named.at(-1);
}
