import type { OnTidyProgress, TidyProgress } from '@/lib/tidy/report';
import type { JsonOption } from '../output';
import { line } from './describe';

const STEPS = {
  check: 'Checking the default branch',
  regenerate: 'Regenerating',
  list: 'Finding what can go',
  remove: 'Tidying',
};
const CLEAR_LINE = '\r\x1b[K';
const INTERRUPTED = 130;

function describe({ step, name, done = 0, total }: TidyProgress): string {
  const count = total ? ` ${done + 1} of ${total}` : '';
  return line(`${STEPS[step]}${count}${name ? `: ${name}` : '…'}`);
}

/** Shows progress on stderr: in a terminal on one line that is cleared at the end, elsewhere a line for each deletion. */
export async function withProgress<T>(
  { json }: JsonOption,
  work: (onProgress: OnTidyProgress) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  // A plain exit lets a running command be stopped too.
  const interrupt = () => process.exit(INTERRUPTED);
  process.once('SIGINT', interrupt);
  try {
    return await work((progress) => {
      if (stderr.isTTY) stderr.write(CLEAR_LINE + describe(progress).slice(0, (stderr.columns || 80) - 1));
      else if (!json && progress.step === 'remove') stderr.write(`${describe(progress)}\n`);
    });
  } finally {
    process.off('SIGINT', interrupt);
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}
