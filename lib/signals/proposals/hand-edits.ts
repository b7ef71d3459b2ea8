// A plan file holds a checksum of each part as the product last wrote it. A part that differs is the owner's.
import * as z from 'zod/mini';
import { oneLine } from '@/lib/base/files/markdown';
import { checksum, slugify } from '@/lib/base/files/names';
import type { ChangeOf } from './change';
import { draftOf, finishLineOf, firstSkillBody } from './draft';
import type { PlanBody } from './plan-body';
import { PLAN_PARTS, type PlanPart, type ProposalPlan } from './proposal';

/** One string, in the order of `PLAN_PARTS`, so that it takes one line of the file. */
export const checksumsSchema = z.catch(z.optional(z.string().check(z.regex(/^\w{8}(?:-\w{8}){6}$/))), undefined);

export const isEditedByHand = ({ editedByHand = [] }: ProposalPlan) => editedByHand.length > 0;

/** What the plan's file shows below its front matter. */
export function bodyOf({ title, change, why, evidence, ownDraft, ownFinishLine }: ProposalPlan): PlanBody {
  const finishLine = finishLineOf(change).map((line) => `- ${line}`);
  return {
    title,
    why,
    evidence,
    draft: (ownDraft ?? draftOf(title, change)).trim(),
    finishLine: ownFinishLine ?? finishLine.join('\n'),
  };
}

/** Keys come back from the file in the schema's order, and not always in the one that they were written in. */
const sortedKeys = (_: string, value: unknown) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

/** Editors trim the ends of lines on saving, which is no edit. */
const sumOf = (text: string) => checksum(text.replace(/[ \t]+$/gm, ''));
const sumOfLine = (text: string) => checksum(oneLine(text));

function sumsOf({ change }: ProposalPlan, { title, why, draft, evidence, finishLine }: PlanBody): string[] {
  const sums: Record<PlanPart, string> = {
    title: sumOfLine(title),
    why: sumOfLine(why),
    name: checksum('name' in change ? change.name : ''),
    change: checksum(JSON.stringify(change, sortedKeys)),
    draft: sumOf(draft),
    quotes: sumOfLine(evidence.map(({ quote }) => `${quote} |`).join(' ')),
    finish: sumOf(finishLine),
  };
  return PLAN_PARTS.map((part) => sums[part]);
}

export function checksumsOf(plan: ProposalPlan): string {
  return sumsOf(plan, bodyOf(plan)).join('-');
}

/** After a merge, a part that the two sides wrote differently is taken as it stands: that is no edit of the owner's. */
export function mergedChecksums(plan: ProposalPlan, body: PlanBody, sides: readonly string[]): string {
  const sums = sumsOf(plan, body).map((standing, place) => {
    const [ours = standing, ...theirs] = sides.map((side) => side.split('-')[place]);
    return PLAN_PARTS[place] !== 'quotes' && theirs.every((sum) => sum === ours) ? ours : standing;
  });
  return sums.join('-');
}

/** The first release wrote no checksums, so its wording of a draft and a finish line must stay known here. */
export function firstChecksums(plan: ProposalPlan): string {
  const { title, change } = plan;
  return checksumsOf(change.type === 'skill' ? { ...plan, ownDraft: firstSkillBody(title, change) } : plan);
}

/** For such a file that was never read before. Of two titles, the drafted one is what the rest repeats. */
export function presumedChecksums(plan: ProposalPlan, body: PlanBody): string {
  const rest = [body.draft, ...body.evidence.map(({ quote }) => quote)].join('\n');
  const isHeadingDrafted = body.title !== '' && !rest.includes(plan.title);
  return firstChecksums(isHeadingDrafted ? { ...plan, title: body.title } : plan);
}

/**
 * The plan as its owner left it. `plan` is what the front matter says, and `written` the checksums from the last write.
 * Where the front matter and the body say the same thing, the copy that changed wins, and the body if both did.
 */
export function withHandEdits<T extends ProposalPlan>(plan: T, body: PlanBody, written: string): T {
  const isWritten = (part: PlanPart, sum?: string) => written.split('-')[PLAN_PARTS.indexOf(part)] === sum;
  const newer = (part: 'title' | 'why') =>
    body[part] === '' || isWritten(part, sumOfLine(body[part])) ? plan[part] : body[part];
  const [title, why] = [newer('title'), newer('why')];
  const sums = sumsOf(plan, { ...body, title, why });
  const changed = PLAN_PARTS.filter((part, place) => !isWritten(part, sums[place]));
  const earlier = plan.editedByHand ?? [];
  const parts = PLAN_PARTS.filter((part) => changed.includes(part) || earlier.includes(part));
  if (parts.length === 0) return plan;

  // A skill is named after its title.
  const isRenamed = plan.change.type === 'skill' && changed.includes('title') && !parts.includes('name');
  const change = isRenamed && slugify(title) ? { ...plan.change, name: slugify(title) } : plan.change;
  const edited = { ...plan, title, why, change };
  // After a word was replaced throughout, these two still follow from the front matter.
  const drafted = bodyOf(edited);
  const follows = {
    draft: [
      '',
      drafted.draft,
      change.type === 'skill' && firstSkillBody(title, change as ChangeOf<'skill'>).trim(),
    ].includes(body.draft),
    finish: ['', drafted.finishLine].includes(body.finishLine),
  };
  const editedByHand = parts.filter((part) => (part !== 'draft' && part !== 'finish') || !follows[part]);
  return {
    ...edited,
    editedByHand,
    ...(editedByHand.includes('draft') && { ownDraft: `${body.draft}\n` }),
    ...(editedByHand.includes('finish') && { ownFinishLine: body.finishLine }),
  };
}

/** What a verdict notes of the plan's hand edits, so that a later one can be told from those that it replaced. */
export function handEditSums(plan: ProposalPlan): { title?: string; draft?: string } {
  const parts = plan.editedByHand ?? [];
  const isDraftEdited = parts.includes('draft') || parts.includes('change');
  return {
    title: parts.includes('title') ? sumOfLine(plan.title) : undefined,
    draft: isDraftEdited ? sumOf(bodyOf(plan).draft) : undefined,
  };
}
