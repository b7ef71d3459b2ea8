/** One line of `doctor`. Only a `fault` makes it exit with 1. */
export interface Finding {
  /** `null` for the project as a whole. */
  harness: string | null;
  subject: string;
  status: 'ok' | 'note' | 'pending' | 'fault';
  detail: string;
  fix?: string;
  /** For a hook: an ISO time, or `null` if it has not fired in this project. */
  lastFired?: string | null;
}

export const RUN_INIT = 'Run "pantry-signals init".';
