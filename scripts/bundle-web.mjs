import fs from 'node:fs';
import path from 'node:path';
import { root, runTool } from './steps.mjs';

const web = path.join(root, 'dist', 'web');

/** Next reaches the SQLite driver through a symlink, which `npm pack` drops. A folder that calls our loader survives. */
function replaceDriverLinks() {
  const externals = path.join(web, '.next', 'node_modules');
  fs.rmSync(path.join(web, 'node_modules', 'better-sqlite3'), { recursive: true, force: true });
  for (const name of fs.existsSync(externals) ? fs.readdirSync(externals) : []) {
    if (!name.startsWith('better-sqlite3-'))
      throw new Error(`The dashboard loads ${name} unbundled, which a packed install would lack.`);
    const folder = path.join(externals, name);
    fs.rmSync(folder, { recursive: true });
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "commonjs" }\n');
    fs.writeFileSync(path.join(folder, 'index.js'), "module.exports = require('../../../../../bin/sqlite.cjs');\n");
  }
}

export function bundleWeb() {
  fs.rmSync(web, { recursive: true, force: true });
  runTool(['next', 'build'], { NEXT_TELEMETRY_DISABLED: '1' });
  // File tracing also copies sources and .env files; the server needs only these.
  for (const name of ['.next', 'node_modules', 'package.json']) {
    fs.cpSync(path.join(root, '.next', 'standalone', name), path.join(web, name), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
  fs.cpSync(path.join(root, '.next', 'static'), path.join(web, '.next', 'static'), { recursive: true });
  replaceDriverLinks();
}
