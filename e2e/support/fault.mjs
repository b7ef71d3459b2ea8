// Preloaded into the program, it strikes at the nth change to a file: FAULT=kill:3, or an error code such as ENOSPC:3.
import fs from 'node:fs';

const [fault = '', nth] = (process.env.FAULT ?? '').split(':');
const CHANGES = /** @type {const} */ (['writeSync', 'writeFileSync', 'renameSync', 'fsyncSync']);
let changes = 0;

for (const name of CHANGES) {
  const original = fs[name];
  Object.assign(fs, {
    /** @param {unknown[]} args */
    [name](...args) {
      const isOutput = args[0] === 1 || args[0] === 2;
      // Renaming over a file takes no room.
      const needsNoRoom = fault === 'ENOSPC' && name === 'renameSync' && fs.existsSync(String(args[1]));
      if (isOutput || needsNoRoom || ++changes < Number(nth)) return Reflect.apply(original, fs, args);
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(`${fault}: the disk refused a write`), { code: fault });
    },
  });
}
