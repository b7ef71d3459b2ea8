#!/usr/bin/env node
// Plain, old syntax: this file has to parse on the Node versions that it turns away.
const { existsSync } = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const isHook = process.argv[2] === 'hook';
const entry = path.join(root, 'dist', isHook ? 'hook.cjs' : 'cli.js');

/** @param {string} reason */
function giveUp(reason) {
  console.error(reason);
  // A hook that cannot run must not get in its session's way.
  process.exitCode = isHook ? 0 : 1;
}

if (major < 20 || (major === 20 && minor < 19)) {
  giveUp(`pantry-signals needs Node 20.19 or later, and this is ${process.version}. Install a current Node.`);
} else if (!existsSync(entry)) {
  giveUp(`pantry-signals is not built yet. Run "npm run build" in ${root}.`);
} else {
  process.env.PANTRY_SIGNALS_ROOT = root;
  if (isHook) require(entry);
  else import(require('node:url').pathToFileURL(entry).href);
}
