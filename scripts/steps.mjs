// Shared by the scripts that run before anything is installed, so it imports Node built-ins only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

const BUILD_INPUTS = ['adapters', 'app', 'cli', 'components', 'db', 'harvest', 'lib', 'scripts'];
const BUILD_SETTINGS = ['package.json', 'package-lock.json', 'next.config.mjs', 'postcss.config.mjs', 'tsconfig.json'];

/**
 * Runs a program in the checkout, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const result = spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env }, shell });
  if (result.status === 0) return;
  console.error(
    `Failed: ${path.basename(program)} ${args.join(' ')}${result.error ? ` (${result.error.message})` : ''}`,
  );
  process.exit(result.status ?? 1);
}

/**
 * Runs an installed package's command.
 * @param {string[]} command
 * @param {Record<string, string>} [env]
 */
export function runTool(command, env) {
  run('npm', ['exec', '--no', '--', ...command], env);
}

/** @param {string[]} files */
function hashFiles(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(path.relative(root, file)).update(fs.readFileSync(file));
  return hash.digest('hex');
}

/**
 * Remembers, in `file`, the inputs that a step last succeeded with.
 * @param {string} file
 * @param {() => string} inputs
 */
function stamp(file, inputs) {
  const target = path.join(root, file);
  return {
    holds: () => fs.existsSync(target) && fs.readFileSync(target, 'utf8') === inputs(),
    write: () => fs.writeFileSync(target, inputs()),
    clear: () => fs.rmSync(target, { force: true }),
  };
}

// A compiled SQLite driver fits one Node ABI only.
export const installed = stamp(
  'node_modules/.stamp',
  () => `${hashFiles([path.join(root, 'package-lock.json')])}-${process.versions.modules}`,
);

export const built = stamp('dist/.stamp', () => {
  const sources = BUILD_INPUTS.flatMap((folder) =>
    fs.readdirSync(path.join(root, folder), { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
  return hashFiles([...sources, ...BUILD_SETTINGS.map((file) => path.join(root, file))]);
});

/** @param {string[]} flags */
export function install(...flags) {
  run('npm', ['ci', '--global=false', '--include=dev', '--no-audit', '--no-fund', ...flags], {
    PANTRY_SIGNALS_SKIP_PREPARE: '1',
  });
}

export function installIfNeeded() {
  if (installed.holds()) return;
  console.error('Installing dependencies. On Node 20 this compiles SQLite, which takes a few minutes.');
  install();
  installed.write();
}

export function buildIfNeeded() {
  if (built.holds()) return;
  console.error('Building Pantry Signals.');
  run(process.execPath, ['scripts/build.mjs']);
}

export function hasToolchain() {
  return fs.existsSync(path.join(root, 'node_modules', 'next'));
}
