import path from 'node:path';
import { listFolder } from '@/lib/base/files/text';

export interface CacheKind {
  /** A file beside the folder, from which it can be made again. */
  manifest: RegExp;
  /** Getting it back takes an install, and perhaps the network. */
  isDependencies?: true;
  /** What its tool puts at the top of it. A folder's name ends in a slash. */
  makes: RegExp;
  /** The programs that read from it while they run. */
  runtime?: RegExp;
  /** Files that an installer writes last. A package's file that is newer was changed by hand. */
  stamps?: string[];
}

const NODE = { manifest: /^package\.json$/, runtime: /^(node|next|bun|deno)/ };
const PYTHON = {
  manifest: /^(pyproject\.toml|requirements[\w.-]*\.(txt|in)|setup\.(py|cfg)|Pipfile|tox\.ini|pytest\.ini)$/,
};
const FOLDERS = '.+/';
const VERSIONS = '\\d[\\w.-]*';

/** Names with spaces between them, each a regular expression. */
const names = (...lists: string[]) => new RegExp(`^(${lists.join(' ').replaceAll(' ', '|')})/?$`);

const STAMPS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];
const PACKAGES = names(FOLDERS, ...STAMPS, '\\.pnpm-.+ .+\\.js');
const NEXT = names(
  'analyze build cache dev diagnostics export node_modules server standalone static turbopack types',
  'BUILD_ID trace(-build)? _events.* .+\\.js .*(manifest|marker|detail|files|stats|package|nft)\\.json',
);
const CARGO =
  'debug release doc package tmp criterion nextest rust-analyzer flycheck\\d+ \\..+\\.json \\w+-(unknown|apple|pc|linux|none|wasi)[\\w-]*';
const MAVEN = '(test-)?classes generated-[\\w-]+ maven-\\w+ \\w+-reports site .+\\.[jwe]ar(\\.original)? jacoco\\.exec';
const SBT = 'scala-[\\d.]+ streams global-logging task-temp-directory';
const VENV: CacheKind = {
  ...PYTHON,
  isDependencies: true,
  runtime: /^python/i,
  makes: names('bin Scripts [lL]ib(64)? [iI]nclude share etc man pyvenv\\.cfg'),
};

// Names such as dist, out and vendor are missing on purpose: people keep things there that no build makes.
const KINDS = new Map<string, CacheKind>([
  ['node_modules', { ...NODE, isDependencies: true, makes: PACKAGES, stamps: STAMPS }],
  ['.next', { ...NODE, makes: NEXT }],
  ['.nuxt', { ...NODE, makes: names(FOLDERS, '.+\\.(m?js|ts|json|css|html|vue)') }],
  [
    '.svelte-kit',
    { ...NODE, makes: names('generated output types adapter-.+ cloudflare.* .+\\.d\\.ts tsconfig\\.json') },
  ],
  ['.angular', { ...NODE, makes: names('cache') }],
  ['.turbo', { ...NODE, makes: names('cache cookies daemon preferences runs turbo-.+\\.log') }],
  ['.parcel-cache', { ...NODE, makes: names('.+\\.mdb .*[\\da-f]{16}.*') }],
  ['.docusaurus', { ...NODE, makes: names(FOLDERS, '.+\\.(m?js|json) DONT-EDIT-THIS-FOLDER') }],
  [
    'target',
    { manifest: /^(Cargo\.toml|pom\.xml|build\.sbt)$/, runtime: /^(cargo|java)/, makes: names(CARGO, MAVEN, SBT) },
  ],
  ['__pycache__', { manifest: new RegExp(`\\.py$|${PYTHON.manifest.source}`), makes: /\.(py[co]|nb[ci])$/ }],
  ['.venv', VENV],
  ['venv', VENV],
  ['.tox', { ...PYTHON, runtime: VENV.runtime, makes: names(FOLDERS) }],
  ['.pytest_cache', { ...PYTHON, makes: names('v d README\\.md') }],
  ['.mypy_cache', { ...PYTHON, makes: names(VERSIONS, 'missing_stubs') }],
  ['.ruff_cache', { ...PYTHON, makes: names(VERSIONS, 'content') }],
  ['.gradle', { manifest: /^(build|settings)\.gradle(\.kts)?$/, makes: names(FOLDERS, 'file-system\\.probe') }],
  ['.build', { manifest: /^Package\.swift$/, makes: names(FOLDERS, '.+\\.yaml build\\.db workspace-state\\.json') }],
  ['Pods', { manifest: /^Podfile$/, isDependencies: true, makes: names(FOLDERS) }],
  [
    '_build',
    {
      manifest: /^(mix\.exs|dune-project|rebar\.config)$/,
      runtime: /^beam/,
      makes: names('dev test prod default install log \\.(?!env).+'),
    },
  ],
  ['.dart_tool', { manifest: /^pubspec\.yaml$/, makes: names(FOLDERS, 'package_\\w+(\\.json)? version') }],
  ['.stack-work', { manifest: /^stack\.yaml$/, makes: names('dist install logs downloaded stack\\.sqlite3.*') }],
  ['.zig-cache', { manifest: /^build\.zig$/, makes: names('[a-z] tmp') }],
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
