// Harnesses are given a small script in the data folder, which finds the install. Their settings then outlive an
// upgrade or a move, and a hook whose install is gone ends in silence.
import path from 'node:path';
import { shellWord } from '@/lib/base/shell/quote';
import type { Launcher } from '@/lib/harness/connector';

const IS_WINDOWS = process.platform === 'win32';

export function launcherFile(home: string): string {
  return path.join(home, 'bin', IS_WINDOWS ? 'pantry-signals.cjs' : 'pantry-signals');
}

/** The launcher as the start of a shell line. */
export function launcherCommand(home: string): string {
  return launcherIn(home).argv.map(shellWord).join(' ');
}

export function launcherIn(home: string): Launcher {
  const file = launcherFile(home);
  const word = shellWord(file);
  // Every harness goes on after Node's exit code 1 for a missing script. Some block on a shell's 127.
  if (IS_WINDOWS) return { argv: ['node', file], hookCommand: (harness) => `node "${file}" hook ${harness}` };
  return { argv: [file], hookCommand: (harness) => `test ! -x ${word} || exec ${word} hook ${harness}` };
}

export function installedEntry(packageRoot: string): string {
  return path.join(packageRoot, 'bin', 'pantry-signals.cjs');
}

export function launcherText(home: string, packageRoot: string): string {
  const gone = 'pantry-signals was moved or removed. Install it, and run "pantry-signals init" again.';
  if (IS_WINDOWS) {
    return `// Written by "pantry-signals init". Harnesses call this file, and it finds the install.
const entry = ${JSON.stringify(installedEntry(packageRoot))};
process.env.PANTRY_SIGNALS_HOME ||= ${JSON.stringify(home)};
if (require('node:fs').existsSync(entry)) require(entry);
else if (process.argv[2] !== 'hook') throw new Error(${JSON.stringify(gone)});
`;
  }
  return `#!/bin/sh
# Written by "pantry-signals init". Harnesses call this file, and it finds the install.
node=${shellWord(process.execPath)}
entry=${shellWord(installedEntry(packageRoot))}
[ -n "$PANTRY_SIGNALS_HOME" ] || export PANTRY_SIGNALS_HOME=${shellWord(home)}
[ -x "$node" ] || node=$(command -v node)
if [ -n "$node" ] && [ -f "$entry" ]; then exec "$node" "$entry" "$@"; fi
other=$(command -v node >/dev/null && command -v pantry-signals)
if [ -x "$other" ] && ! [ "$other" -ef "$0" ]; then exec "$other" "$@"; fi
if [ "$1" = hook ]; then exit 0; fi
echo ${shellWord(gone)} >&2
exit 1
`;
}
