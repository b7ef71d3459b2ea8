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
 * Does `work` unless the stamp file says that it was done for the same inputs. Only success leaves a stamp.
 * @param {string} stampFile
 * @param {string} stamp
 * @param {() => void} work
 */
function unlessStamped(stampFile, stamp, work) {
  const file = path.join(root, stampFile);
  if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === stamp) return;
  work();
  fs.writeFileSync(file, stamp);
}

export function installIfNeeded() {
  // A compiled SQLite driver fits one Node ABI only.
  const stamp = `${hashFiles([path.join(root, 'package-lock.json')])}-${process.versions.modules}`;
  unlessStamped('node_modules/.stamp', stamp, () => {
    console.error('Installing dependencies. On Node 20 this compiles SQLite, which takes a few minutes.');
    run('npm', ['ci', '--global=false', '--include=dev', '--no-audit', '--no-fund'], {
      PANTRY_SIGNALS_SKIP_PREPARE: '1',
    });
  });
}

export function buildIfNeeded() {
  const sources = BUILD_INPUTS.flatMap((folder) =>
    fs.readdirSync(path.join(root, folder), { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
  const stamp = hashFiles([...sources, ...BUILD_SETTINGS.map((file) => path.join(root, file))]);
  unlessStamped('dist/.stamp', stamp, () => {
    console.error('Building Pantry Signals.');
    run(process.execPath, ['scripts/build.mjs']);
  });
}
