#!/usr/bin/env node
// Plain, old syntax: this file has to parse on the Node versions that it turns away.
const { existsSync } = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`pantry-signals needs Node 20.19 or later, and this is ${process.version}. Install a current Node.`);
  process.exitCode = 1;
} else if (!existsSync(path.join(root, 'dist', 'cli.js'))) {
  console.error(`pantry-signals is not built yet. Run "npm run build" in ${root}.`);
  process.exitCode = 1;
} else {
  process.env.PANTRY_SIGNALS_ROOT = root;
  if (process.argv[2] === 'hook') require(path.join(root, 'dist', 'hook.cjs'));
  else import(require('node:url').pathToFileURL(path.join(root, 'dist', 'cli.js')).href);
}
