import { parseRecord } from '@/lib/base/files/schema';
import type { Activity, FailureKind, Headless, Report, Usage } from '@/lib/harness/headless';
import { LineSplitter } from '@/lib/harness/line-splitter';

const USUAL_WORDS: [FailureKind, RegExp][] = [
  ['rate-limited', /\b429\b|rate.?limit|usage limit|too many requests|quota/i],
  ['not-logged-in', /\b401\b|unauthori[sz]ed|not logged in|(log|sign) ?in again|api.?key|credentials/i],
];

export function failureKindOf(message: string): FailureKind {
  return USUAL_WORDS.find(([, words]) => words.test(message))?.[0] ?? 'other';
}

/** What a harness has reported so far. */
export class HarnessOutput {
  usage: Usage | null = null;
  reply: string | null = null;
  failure: { kind: FailureKind; message: string } | null = null;
  /** Why it is trying a request again, if that is the last that was heard. */
  retrying: string | null = null;
  private lastText = '';
  private readonly lines = new LineSplitter((line) => this.readLine(line));

  constructor(
    private readonly headless: Headless,
    private readonly onActivity?: (activity: Activity) => void,
  ) {}

  push(text: string): void {
    this.lines.push(Buffer.from(text));
  }

  private readLine(line: Buffer | null): void {
    const event = parseRecord(String(line));
    for (const report of event ? this.headless.read(event) : []) this.take(report);
  }

  private take(report: Report): void {
    if (report.type === 'done') this.reply = report.reply ?? this.lastText;
    else if (report.type === 'usage') this.add(report.usage);
    else if (report.type === 'failure')
      this.failure ??= { kind: report.kind ?? failureKindOf(report.message), message: report.message };
    else {
      if (report.type === 'text') this.lastText = (report.continues ? this.lastText : '') + report.text;
      if (report.type === 'tool') this.lastText = '';
      this.retrying = report.type === 'notice' && report.retrying ? report.text : null;
      // It was not done after all.
      if (report.type !== 'notice') this.reply = null;
      this.onActivity?.(report);
    }
  }

  private add({ inputTokens, outputTokens, costUsd }: Usage): void {
    this.usage = {
      inputTokens: inputTokens + (this.usage?.inputTokens ?? 0),
      outputTokens: outputTokens + (this.usage?.outputTokens ?? 0),
      costUsd: costUsd === null ? null : costUsd + (this.usage?.costUsd ?? 0),
    };
  }
}
