import path from 'node:path';

export const packageRoot = path.join(import.meta.dirname, '..', '..');

const PASSED_ON = ['PATH', 'Path', 'PATHEXT', 'ComSpec', 'SystemRoot', 'TMPDIR', 'TEMP', 'TMP', 'LANG'];

/** An environment built from nothing, so that no harness variable can lead a test to real transcripts or settings. */
export function throwAwayEnvironment(userHome: string): Record<string, string> {
  const passed = PASSED_ON.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]]));
  return {
    ...Object.fromEntries(passed),
    HOME: userHome,
    USERPROFILE: userHome,
    PANTRY_SIGNALS_HOME: path.join(userHome, '.pantry-signals'),
    PANTRY_SIGNALS_ROOT: packageRoot,
    TZ: 'UTC',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Owner',
    GIT_AUTHOR_EMAIL: 'owner@example.com',
    GIT_COMMITTER_NAME: 'Owner',
    GIT_COMMITTER_EMAIL: 'owner@example.com',
  };
}
