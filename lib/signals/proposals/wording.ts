// A plan's text is made from its quotes, so when some of them go, their words must leave the text too.
import { slugify } from '@/lib/base/files/names';
import { isRecord } from '@/lib/base/files/schema';
import { changeSchema } from './change';
import type { ProposalPlan } from './proposal';

/** The format's own fields, which quote nobody. */
const FIXED_FIELDS = ['type', 'file', 'what', 'path'];

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The owner may have reworded a line, so three words in a row are enough to tell where it came from. */
function withoutLines(draft: string, mustGo: (text: string) => boolean): string {
  const isKept = (line: string) => {
    const words = wordsOf(line.replace(/^\s*\d+\./, ''));
    return !words.slice(0, Math.max(1, words.length - 2)).some((_, at) => mustGo(words.slice(at, at + 3).join(' ')));
  };
  return draft.split('\n').filter(isKept).join('\n');
}

/** The plan without each text that `mustGo`. Where a text is needed, one of the plan's quotes stands in. */
export function withoutWording<Plan extends ProposalPlan>(plan: Plan, mustGo: (text: string) => boolean): Plan {
  const standIn = plan.evidence.find(({ quote }) => quote !== '')?.quote ?? plan.gist;
  const goes = (value: unknown) => typeof value === 'string' && mustGo(value);
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.filter((item) => !goes(item)).map(clean);
    if (!isRecord(value)) return goes(value) ? standIn : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, FIXED_FIELDS.includes(key) ? item : clean(item)]),
    );
  };
  const change = changeSchema.parse(clean(plan.change));
  if (change.type === 'skill' && change.name === standIn) change.name = slugify(standIn) || slugify(plan.gist);
  // This names a skill or rule that exists, whatever was said.
  if (change.type === 'use-existing' && plan.change.type === 'use-existing') change.name = plan.change.name;
  const ownDraft = plan.ownDraft && withoutLines(plan.ownDraft, mustGo);
  return { ...plan, title: goes(plan.title) ? standIn : plan.title, change, ownDraft: ownDraft || undefined };
}
