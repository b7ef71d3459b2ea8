#!/usr/bin/env node
// Plain, old syntax: this file has to parse on the Node versions that it turns away.
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const command = process.argv[2];
const isHook = command === 'hook';
const entry = path.join(root, 'dist', isHook ? 'hook.cjs' : command === 'harvest' ? 'harvest.js' : 'cli.js');

/** @param {string} reason */
function giveUp(reason) {
  console.error(reason);
  // A hook that cannot run must not get in its session's way.
  process.exitCode = isHook ? 0 : 1;
}

/**
 * Compiles every function of the hook, and saves the result for the runs to come.
 * @param {string} source
 * @param {string} file
 * @param {Buffer} stamp
 */
function saveCompiled(source, file, stamp) {
  const v8 = require('node:v8');
  v8.setFlagsFromString('--no-lazy');
  const script = new (require('node:vm').Script)(source, { filename: `${entry}#whole` });
  v8.setFlagsFromString('--lazy');
  const draft = `${file}.${process.pid}`;
  try {
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file));
    fs.writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]));
    fs.renameSync(draft, file);
  } catch (_error) {
    // With no data folder, or a read-only one, hooks are only slower.
  }
}

/** Compiling the hook takes longer than running it, so V8's compiled form is kept in the data folder. */
function runHook() {
  const home = process.env.PANTRY_SIGNALS_HOME;
  if (!home || !path.isAbsolute(home)) return require(entry);
  const file = path.join(home, 'cache', 'hook.v8');
  const { size, ctimeMs } = fs.statSync(entry);
  const stamp = Buffer.from(`${process.version} ${size} ${ctimeMs}\n`);
  let cachedData;
  try {
    const saved = fs.readFileSync(file);
    if (stamp.equals(saved.subarray(0, stamp.length))) cachedData = saved.subarray(stamp.length);
  } catch (_error) {
    // It is made below.
  }
  const source = `(function (require) {${fs.readFileSync(entry, 'utf8')}\n})`;
  const script = new (require('node:vm').Script)(source, { filename: entry, cachedData });
  if (!cachedData || script.cachedDataRejected) saveCompiled(source, file, stamp);
  script.runInThisContext()((/** @type {string} */ id) => require(id[0] === '.' ? path.join(root, 'dist', id) : id));
}

if (major < 20 || (major === 20 && minor < 19)) {
  giveUp(`pantry-signals needs Node 20.19 or later, and this is ${process.version}. Install a current Node.`);
} else if (!fs.existsSync(entry)) {
  giveUp(`pantry-signals is not built yet. Run "npm run build" in ${root}.`);
} else {
  process.env.PANTRY_SIGNALS_ROOT = root;
  if (isHook) runHook();
  else import(require('node:url').pathToFileURL(entry).href);
}
