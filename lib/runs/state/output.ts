import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import type { Activity } from '@/lib/harness/headless';
import { cleanTail } from '@/lib/tasks/state/clean';
import type { Run } from './run';
import { runFile } from './store';

const LINES_SHOWN = 200;
const lineSchema = z.object({ type: z.enum(['step', 'text', 'tool', 'notice']), text: z.string() });

export type OutputLine = z.infer<typeof lineSchema>;

/** A run's live output, redacted on its way to the file. */
export class RunOutput {
  private written: Promise<void> = Promise.resolve();
  /** Text that comes in pieces is held until it is whole: half of a secret would get past redaction. */
  private pieces = '';

  constructor(
    private readonly pantry: Pantry,
    private readonly run: Run,
    private readonly onLine?: (line: OutputLine) => void,
  ) {}

  clean(text: string): Promise<string> {
    const { pantry, run } = this;
    return cleanTail({ pantry, location: { project: run.worktree, checkout: run.worktree, gitDir: null } }, text);
  }

  step(text: string): void {
    this.add('step', text);
  }

  activity(activity: Activity): void {
    if (activity.type === 'text' && activity.continues) this.pieces += activity.text;
    else this.add(activity.type, activity.type === 'tool' ? `${activity.name} ${activity.detail}` : activity.text);
  }

  flush(): Promise<void> {
    this.add('text', '');
    return this.written;
  }

  private add(type: OutputLine['type'], raw: string): void {
    const lines: OutputLine[] = [
      { type: 'text', text: this.pieces },
      { type, text: raw },
    ];
    this.pieces = '';
    // A line that cannot be written must not end the work. A full disk shows when the run is next saved.
    for (const line of lines.filter(({ text }) => text.trim() !== ''))
      this.written = this.written.then(() => this.write(line)).catch(() => {});
  }

  private async write({ type, text }: OutputLine): Promise<void> {
    const line = { type, text: await this.clean(text) };
    this.onLine?.(line);
    if (statIfExists(runFile(this.pantry, this.run, 'run.json')))
      appendLines(runFile(this.pantry, this.run, 'output.jsonl'), [line], { fsync: false });
  }
}

export function readOutput(pantry: Pantry, run: Run): OutputLine[] {
  const { lines } = readLines(runFile(pantry, run, 'output.jsonl'), lineSchema);
  return lines.slice(-LINES_SHOWN).map(({ type, text }) => ({ type, text: redactDenied(pantry, text) }));
}
