// Marking a project private takes its words out of the plans. They are kept, since a decided plan is never drafted again.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { applyChange, editLines } from '@/lib/setup/forget/edit-lines';
import { withheldFile } from '@/lib/signals/ledger/withheld';
import { changeSchema } from '@/lib/signals/proposals/change';
import type { ProposalPlan } from '@/lib/signals/proposals/proposal';
import { isPrivate } from './private-text';

const textSchema = z.object({ title: z.string(), why: z.string(), change: changeSchema });
const lineSchema = z.object({
  proposal: z.optional(z.string()),
  before: z.optional(textSchema),
  after: z.optional(textSchema),
  /** By signal. */
  quotes: z.optional(z.record(z.string(), z.string())),
});

const textOf = (plan: ProposalPlan) => textSchema.parse(plan);

export class WithheldPlans {
  private readonly file;
  /** Newest first, which is the order in which they are undone. */
  private readonly lines;

  constructor(private readonly pantry: Pantry) {
    this.file = withheldFile(pantry);
    this.lines = readLines(this.file, lineSchema)
      .lines.filter(({ proposal }) => proposal !== undefined)
      .reverse();
  }

  private dueFor({ id, evidence }: ProposalPlan) {
    const lines = this.lines.filter(({ proposal }) => proposal === id);
    return lines.length > 0 && evidence.some(({ project }) => isPrivate(this.pantry, project)) ? [] : lines;
  }

  /** The plan with its words back, once none of its projects is private. A part that has changed since stays. */
  restored<Plan extends ProposalPlan>(plan: Plan): Plan {
    let current = plan;
    for (const { before, after, quotes = {} } of this.dueFor(plan)) {
      const now = textOf(current);
      const part = <Key extends keyof typeof now>(key: Key) =>
        before && isDeepStrictEqual(now[key], after?.[key]) ? before[key] : now[key];
      const evidence = current.evidence.map((one) => ({ ...one, quote: one.quote || (quotes[one.signal] ?? '') }));
      current = { ...current, title: part('title'), why: part('why'), change: part('change'), evidence };
    }
    return current;
  }

  /** Call it before `next` is saved over `old`. */
  keep(old: ProposalPlan, next: ProposalPlan): void {
    const lost = old.evidence.filter(({ project, quote }) => quote !== '' && isPrivate(this.pantry, project));
    if (lost.length === 0) return;
    const quotes = Object.fromEntries(lost.map(({ signal, quote }) => [signal, quote]));
    appendLines(this.file, [{ v: FORMAT_VERSION, proposal: old.id, before: textOf(old), after: textOf(next), quotes }]);
  }

  /** Call it once the restored plan is saved. */
  release(plan: ProposalPlan): void {
    if (this.dueFor(plan).length === 0) return;
    editLines(this.file, (line) => (line.proposal === plan.id ? null : line)).forEach(applyChange);
  }
}
