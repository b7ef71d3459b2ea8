import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findBrowser } from './find-browser.mjs';
import { buildIfNeeded, installIfNeeded, root, run, runTool } from './steps.mjs';

/** @param {string[]} command */
function attempt([program = '', ...args]) {
  return (
    spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
      .status === 0
  );
}

function installBrowser() {
  if (process.getuid?.() === 0 && fs.existsSync('/etc/debian_version')) {
    if (attempt(['apt-get', 'update', '-qq']) && attempt(['apt-get', 'install', '-y', '-qq', 'chromium'])) return;
  }
  attempt([process.execPath, path.join(root, 'node_modules', '@playwright', 'test', 'cli.js'), 'install', 'chromium']);
}

installIfNeeded();
runTool(['biome', 'check', '--error-on-warnings']);
runTool(['tsc']);
buildIfNeeded();
runTool(['vitest', 'run']);

if (!(await findBrowser())) installBrowser();
const browser = await findBrowser();
if (!browser) {
  console.error(
    'The browser tests need Chrome or Chromium, and none could be installed. Install one, or set CHROME_PATH to it.',
  );
  process.exit(1);
}
runTool(['playwright', 'test'], { CHROME_PATH: browser });
run('npm', ['run', 'check:install']);
