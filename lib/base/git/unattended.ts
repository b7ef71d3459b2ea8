import type { Machine } from '../machine';

/** Set inside git's own hooks, where they would point a command at another repository than the one in `cwd`. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|DIFF_OPTS)$/;

/** An environment in which git, and whatever calls git, never asks for a password. */
export function unattended(env: Machine['env']): Machine['env'] {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTS.test(name))),
    GIT_TERMINAL_PROMPT: '0',
    // An empty value also turns off core.askPass and SSH_ASKPASS.
    GIT_ASKPASS: '',
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
  };
}
