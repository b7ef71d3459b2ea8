// Both versions read this as they load. It lets a store's database be opened as immutable, with no files made beside it.
process.env.SQLITE_USE_URI = '1';

// Version 13 ships its binaries but needs Node 22 (N-API 10). Version 12 runs on Node 20 but may have to be compiled.
const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3-napi' : 'better-sqlite3';

/** @returns {typeof import('better-sqlite3')} */
function loadDriver() {
  try {
    const Database = require(driver);
    // The native binding loads on first use, so a failed compile shows only here.
    new Database(':memory:').close();
    return Database;
  } catch (cause) {
    const detail = cause instanceof Error ? cause.message.split('\n')[0] : String(cause);
    throw new Error(
      `The SQLite driver is missing or was built for another Node version (${detail}). ` +
        `Reinstall pantry-signals with the Node that runs it (${process.version}). ` +
        'On Node 20 the install needs Python, make and a C++ compiler; on Node 22 or later it needs none.',
      { cause },
    );
  }
}

/** @type {typeof import('better-sqlite3') | undefined} */
let Loaded;

/**
 * The driver loads on first use, where a failure becomes a plain message and not a crash at start.
 * @param {string} file
 * @param {import('better-sqlite3').Options} [options]
 */
module.exports = function Database(file, options) {
  Loaded ??= loadDriver();
  return new Loaded(file, options);
};
