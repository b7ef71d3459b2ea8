import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { isRecord } from '@/lib/base/files/schema';
import type { Reader } from './reader';

export interface Library {
  name: string;
  /** `4`, or `0.45` where the minor version is the one that breaks. */
  major: string;
}

/** A dependency, and the version or range that its manifest asks for. */
type Requirement = [name: string, range: string];
export interface Manifest {
  /** The file's name. */
  name: string;
  requirements: Requirement[];
  /** Workspace members, as folders or `folder/*`. */
  members: string[];
  scripts?: Record<string, unknown>;
  /** As in `pnpm@9.1.0`. */
  packageManager?: string;
}
type Contents = Omit<Manifest, 'name'>;

const DEPENDENCY_TABLE = /dependencies$|^dependency-groups$/i;

/** `zod@4` or `@tanstack/query@5`. */
export function parseLibrary(text: string): Library | null {
  const [, name, major] = /^([\w@][\w@./+-]*)@v?(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  return name && major && !name.includes('..') ? { name, major } : null;
}

/** Registries ignore case and separators, and a file name cannot hold a slash. */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^@/, '')
    .replace(/[/_.+-]+/g, '-');
}

/** A table of names and versions, or a list of Python requirements such as `django[argon2]>=5.1`. */
function requirementsIn(table: unknown): Requirement[] {
  if (Array.isArray(table)) {
    return table.flatMap((line): Requirement[] => {
      const [, name, range = ''] = /^\s*([\w.-]+)\s*(?:\[[^\]]*\])?([^;@]*)/.exec(String(line)) ?? [];
      return name ? [[name, range]] : [];
    });
  }
  return Object.entries(isRecord(table) ? table : {}).flatMap(([name, value]): Requirement[] => {
    if (typeof value === 'string') return [[name, value.replace(/^npm:.+@/, '')]];
    if (!isRecord(value)) return requirementsIn(value);
    return [[typeof value.package === 'string' ? value.package : name, String(value.version ?? '')]];
  });
}

/** Dependency tables sit at many depths: `tool.poetry.group.dev.dependencies`, `target.'cfg(unix)'.dependencies`. */
function findRequirements(value: unknown): Requirement[] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, item]) =>
    DEPENDENCY_TABLE.test(key) ? requirementsIn(item) : findRequirements(item),
  );
}

function fromTables(value: unknown): Contents {
  const workspace = isRecord(value) ? (value.workspaces ?? value.workspace) : undefined;
  const members = isRecord(workspace) ? (workspace.packages ?? workspace.members) : workspace;
  return { requirements: findRequirements(value), members: Array.isArray(members) ? members.map(String) : [] };
}

function fromPackage(value: unknown): Contents {
  const { scripts, packageManager = '' } = isRecord(value) ? value : {};
  return { ...fromTables(value), scripts: isRecord(scripts) ? scripts : {}, packageManager: String(packageManager) };
}

function fromGoMod(text: string): Contents {
  const lines = text.replace(/^(exclude|replace|retract)\s*(\([^)]*\)|.*)/gm, '');
  const requirements = [...lines.matchAll(/^(?:require)?[ \t]*(\S+\.\S+)[ \t]+v(\d\S*)/gm)].flatMap(
    ([, module = '', version = '']): Requirement[] => {
      const name = module.replace(/[/.]v\d+$/, '');
      return [module, name, path.posix.basename(name)].map((alias) => [alias, version]);
    },
  );
  return { requirements, members: [] };
}

const PARSERS: Record<string, (text: string, name: string) => Contents> = {
  'package.json': (text, name) => fromPackage(parseJsonc(text, name)),
  'pyproject.toml': (text) => fromTables(parseToml(text)),
  'Cargo.toml': (text) => fromTables(parseToml(text)),
  'go.mod': fromGoMod,
  'pnpm-workspace.yaml': (text) => ({
    requirements: [],
    members: [...text.matchAll(/^\s*-\s*['"]?([\w./*-]+)/gm)].map(([, member = '']) => member),
  }),
};

/** The manifests in one folder. */
export function readManifests(reader: Reader, folder: string, names = Object.keys(PARSERS)): Manifest[] {
  return names.flatMap((name) => {
    const contents = reader.parse(path.join(folder, name), (text) => PARSERS[name]?.(text, name));
    return contents ? { name, ...contents } : [];
  });
}

function memberFolders(reader: Reader, checkout: string, member: string): string[] {
  if (path.isAbsolute(member) || member.includes('..')) return [];
  const parent = /^(.*)\/\*+$/.exec(member)?.[1];
  if (parent === undefined) return [path.join(checkout, member)];
  return reader.list(path.join(checkout, parent)).map((name) => path.join(checkout, parent, name));
}

/** Each version that a range starts from: `^4.1 || ^5` has two, and `>=2.1,<3` one. */
function lowestVersions(range: string): string[] {
  return range.split('||').flatMap((part) => {
    const bounds = part.replace(/(<=?|!=)\s*[\w.*]+/g, '');
    return /^[\s(,=^~>v]*(\d+(?:\.\d+)?)/.exec(bounds)?.[1] ?? [];
  });
}

export interface Dependencies {
  /**
   * Whether the project depends on the library at this major version, at another one, or not at all. It is `unknown`
   * if the range names no version, or a manifest could not be read.
   */
  use(library: Library): 'this-major' | 'other-major' | 'none' | 'unknown';
}

/** What the manifests of a checkout and of its workspace members ask for. */
export function readDependencies(reader: Reader, checkout: string): Dependencies {
  const earlierProblems = reader.problems.length;
  const roots = readManifests(reader, checkout);
  const members = roots.flatMap(({ name, members }) =>
    members
      .flatMap((member) => memberFolders(reader, checkout, member))
      .flatMap((folder) => readManifests(reader, folder, [name === 'pnpm-workspace.yaml' ? 'package.json' : name])),
  );
  const requirements = [...roots, ...members].flatMap((manifest) => manifest.requirements);
  const isComplete = reader.problems.length === earlierProblems;
  return {
    use({ name, major }) {
      const ranges = requirements.filter(([required]) => plainName(required) === plainName(name));
      const versions = ranges.flatMap(([, range]) => lowestVersions(range));
      if (versions.some((version) => `${version}.`.startsWith(`${major}.`))) return 'this-major';
      if (!isComplete) return 'unknown';
      if (versions.length > 0) return 'other-major';
      return ranges.length > 0 ? 'unknown' : 'none';
    },
  };
}
