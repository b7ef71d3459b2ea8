// Installs the package outside the checkout, as a stranger would, and proves that it harvests, serves and runs its hooks.
//   npm run check:install -- [--git] [--node-folder <folder that holds another node and npm>]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { packageRoot } from '@/e2e/support/environment';
import { Sandbox } from '@/e2e/support/sandbox';
import { RunningServer } from '@/e2e/support/server';
import { RELEASE } from '@/lib/core/pantry/release';

const PAGES = ['signals', 'outcomes', 'scores', 'ledger', 'tasks', 'runs', 'lessons', 'tidy', 'settings'];
const REQUEST = 'Regenerate the GraphQL types';

const { values: options } = parseArgs({ options: { git: { type: 'boolean' }, 'node-folder': { type: 'string' } } });
const nodeFolder = options['node-folder'] ?? path.dirname(process.execPath);
const PATH = nodeFolder + path.delimiter + process.env.PATH;

/** Offers the checkout's compiled driver as a prebuilt one, which saves compiling it a second time. */
function offerCompiledDriver(folder: string): void {
  const driver = path.join(packageRoot, 'node_modules', 'better-sqlite3');
  const binary = path.join('build', 'Release', 'better_sqlite3.node');
  if (!fs.existsSync(path.join(driver, binary))) return;
  const { version: driverVersion } = JSON.parse(fs.readFileSync(path.join(driver, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${driverVersion}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  execFileSync('tar', ['-czf', path.join(folder, name), '-C', driver, binary]);
}

/** Returns the installed launcher. npm keeps the user's own settings, which it needs to reach the registry. */
function install(folder: string): string {
  const env = { ...process.env, PATH, npm_config_better_sqlite3_local_prebuilds: folder };
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync('npm', [...args, '--loglevel=error'], {
      cwd,
      env,
      encoding: 'utf8',
      shell: process.platform === 'win32',
    }).trim();

  offerCompiledDriver(folder);
  if (!options.git) npm(packageRoot, 'pack', '--pack-destination', folder);
  const source = options.git ? `git+${pathToFileURL(packageRoot)}` : `./pantry-signals-${RELEASE}.tgz`;
  npm(folder, 'install', '--global', '--prefix', folder, '--install-links', source);
  return path.join(npm(folder, 'root', '--global', '--prefix', folder), 'pantry-signals', 'bin', 'pantry-signals.cjs');
}

async function exercise(sandbox: Sandbox): Promise<void> {
  const cwd = sandbox.makeRepository('shop');
  const { harnesses } = sandbox.pantry;
  for (const { id } of harnesses) {
    await sandbox.writeSession(
      { id: randomUUID(), cwd, steps: [{ type: 'prompt', form: 'prompt', text: REQUEST, at: Date.now() - 60_000 }] },
      id,
    );
  }
  assert.deepEqual(sandbox.json<{ problems: unknown[] }>(['harvest']).problems, []);
  assert.deepEqual(
    sandbox.json<{ sessions: number }[]>(['proposals']).map(({ sessions }) => sessions),
    [harnesses.length],
  );

  assert.ok(sandbox.json<{ prompt: string }>(['refine', '--packet']).prompt.includes(REQUEST), 'The packet lacks it.');

  for (const command of [['init', '--yes'], ['doctor']]) {
    const { status, stdout, stderr } = sandbox.run(command, { cwd });
    assert.equal(status, 0, `${command[0]} failed:\n${stdout}${stderr}`);
  }

  const server = new RunningServer(sandbox);
  try {
    await server.ready();
    for (const page of PAGES) {
      const response = await server.fetch(`/${page}`);
      const html = await response.text();
      assert.ok(response.ok && !html.includes('This could not be read'), `/${page} failed:\n${server.output}`);
      if (page === 'signals') assert.ok(html.includes(REQUEST), 'The inbox lacks the proposal.');
    }
  } finally {
    await server.stop();
  }
}

const sandbox = new Sandbox();
try {
  const node = path.join(nodeFolder, path.basename(process.execPath));
  sandbox.program = [node, install(sandbox.root)];
  sandbox.env.PATH = PATH;
  await exercise(sandbox);
  const nodeVersion = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
  console.log(
    `Installed from ${options.git ? 'git' : 'the tarball'} on Node ${nodeVersion}: it harvests, serves and runs its hooks.`,
  );
} finally {
  sandbox.remove();
}
