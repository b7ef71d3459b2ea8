// What a checkout's own files define: manifests, package managers and scripts.
import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import { unique } from '@/lib/base/collections';
import { statIfExists } from '@/lib/base/files/text';
import { fieldsOf } from '@/lib/harness/payload';
import { type Manifest, readManifests } from '@/lib/lessons/files/manifests';
import type { Reader } from '@/lib/lessons/files/reader';
import { LOCK_FILES, RECIPE_FILES } from './tools';

const NOT_A_PACKAGE = /^([._]|(node_modules|vendor|third_party|examples?|fixtures|dist|build|target|venv)$)|[^\w.-]/;

export interface Script {
  name: string;
  command: string;
  does: string;
  file: string;
}

export interface Package {
  /** Relative to the checkout, and empty for the checkout itself. */
  folder: string;
  /** Of its files and folders. */
  names: string[];
  manifests: Manifest[];
  /** The JavaScript package managers that it pins or has a lock file of. */
  managers: { name: string; file: string }[];
  scripts: Script[];
}

function managersOf(names: string[], manifest: Manifest | undefined): Package['managers'] {
  if (!manifest) return [];
  const pinned = Object.values(LOCK_FILES).find((name) => manifest.packageManager?.startsWith(`${name}@`));
  if (pinned) return [{ name: pinned, file: manifest.name }];
  return Object.entries(LOCK_FILES).flatMap(([file, name]) => (names.includes(file) ? { name, file } : []));
}

function recipesIn(program: string, text: string): string[] {
  if (program === 'task') return Object.keys(fieldsOf(fieldsOf(parseYaml(text)).tasks));
  return unique([...text.matchAll(/^@?([a-z][\w-]*)[^:=\n]*:(?!:?=)/gim)].map(([, name = '']) => name));
}

/** A package with no manager of its own has its workspace's. */
export function readPackage(reader: Reader, checkout: string, folder = '', workspace?: Package): Package {
  const place = path.join(checkout, folder);
  const names = reader.list(place);
  const manifests = readManifests(reader, place);
  const manifest = manifests.find(({ name }) => name === 'package.json');
  const own = managersOf(names, manifest).map((one) => ({ ...one, file: path.posix.join(folder, one.file) }));
  const managers = own.length > 0 || !manifest ? own : (workspace?.managers ?? []);
  const scripts = Object.entries(manifest?.scripts ?? {}).map(([name, does]) => ({
    ...{ name, does: String(does), file: 'package.json' },
    command: `${managers[0]?.name ?? 'npm'} run ${name}`,
  }));
  const recipes = Object.entries(RECIPE_FILES).flatMap(([program, pattern]) => {
    const file = names.find((name) => pattern.test(name));
    const found = file && reader.parse(path.join(place, file), (text) => recipesIn(program, text));
    return found ? found.map((name) => ({ name, command: `${program} ${name}`, does: '', file })) : [];
  });
  return { folder, names, manifests, managers, scripts: [...scripts, ...recipes] };
}

/** The checkout, and the folders right inside it that are no repositories of their own. */
export function readPackages(reader: Reader, checkout: string): Package[] {
  const root = readPackage(reader, checkout);
  const isFolder = (name: string) => reader.attempt(name, () => statIfExists(path.join(checkout, name))?.isDirectory());
  const inside = root.names.filter((name) => !NOT_A_PACKAGE.test(name) && isFolder(name));
  const packages = inside.map((name) => readPackage(reader, checkout, name, root));
  return [root, ...packages.filter(({ names }) => !names.includes('.git'))];
}
