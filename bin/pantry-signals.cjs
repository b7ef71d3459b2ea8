#!/usr/bin/env node
// Plain, old syntax: this file has to parse on the Node versions that it turns away.
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const isHook = process.argv[2] === 'hook';
const entry = path.join(root, 'dist', isHook ? 'hook.cjs' : 'cli.mjs');

/** @param {string} reason */
function giveUp(reason) {
  console.error(reason);
  // A hook that cannot run must not get in its session's way.
  process.exitCode = isHook ? 0 : 1;
}

/**
 * A run of the hook uses few of its functions, and the next one others, so all are compiled.
 * @param {string} source
 */
function compileWhole(source) {
  const v8 = require('node:v8');
  v8.setFlagsFromString('--no-lazy');
  const script = new (require('node:vm').Script)(source, { filename: `${entry}#whole` });
  v8.setFlagsFromString('--lazy');
  return script;
}

/**
 * V8 crashes on a damaged compiled form, and a hook has no time for a checksum. So it is saved twice, to be compared.
 * @param {import('node:vm').Script} script
 * @param {string} file
 * @param {Buffer} stamp
 */
function saveCompiled(script, file, stamp) {
  const draft = `${file}.${process.pid}`;
  try {
    const compiled = script.createCachedData();
    if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file), 0o700);
    fs.writeFileSync(draft, Buffer.concat([stamp, compiled, compiled]), { mode: 0o600 });
    fs.renameSync(draft, file);
  } catch (_error) {
    // With no data folder, or a full or read-only one, runs are only slower.
    if (fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}

/**
 * @param {string} file
 * @param {Buffer} stamp
 */
function readCompiled(file, stamp) {
  try {
    const saved = fs.readFileSync(file);
    const middle = (stamp.length + saved.length) / 2;
    const compiled = saved.subarray(stamp.length, middle);
    if (stamp.equals(saved.subarray(0, stamp.length)) && compiled.equals(saved.subarray(middle))) return compiled;
  } catch (_error) {
    // It is made anew.
  }
  return undefined;
}

/** Compiling a hook takes longer than running it, so V8's compiled form is kept in the data folder. */
function runCompiled() {
  const { PANTRY_SIGNALS_HOME, HOME = '' } = process.env;
  const home = PANTRY_SIGNALS_HOME || path.join(HOME, '.pantry-signals');
  if (!path.isAbsolute(home)) return require(entry);
  const file = path.join(home, 'cache', 'hook.v8');
  const { size, ctimeMs } = fs.statSync(entry);
  const stamp = Buffer.from(`${process.version} ${size} ${ctimeMs}\n`);
  const cachedData = readCompiled(file, stamp);
  const source = `(function (require, __filename) {${fs.readFileSync(entry, 'utf8')}\n})`;
  const script = new (require('node:vm').Script)(source, { filename: entry, cachedData });
  if (!cachedData || script.cachedDataRejected) saveCompiled(compileWhole(source), file, stamp);
  const load = (/** @type {string} */ id) => require(id[0] === '.' ? path.join(root, 'dist', id) : id);
  script.runInThisContext()(load, entry);
}

if (major < 20 || (major === 20 && minor < 19)) {
  giveUp(`pantry-signals needs Node 20.19 or later, and this is ${process.version}. Install a current Node.`);
} else if (!fs.existsSync(entry)) {
  giveUp(`pantry-signals is not built yet. Run "npm run build" in ${root}.`);
} else {
  process.env.PANTRY_SIGNALS_ROOT = root;
  if (isHook) runCompiled();
  else import(require('node:url').pathToFileURL(entry).href);
}
