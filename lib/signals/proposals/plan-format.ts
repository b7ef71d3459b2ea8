// A proposal as Markdown. What a person edited or added is kept when it is written again.
import path from 'node:path';
import * as z from 'zod/mini';
import { formatMarkdown, parseMarkdown, readFields, setFields } from '@/lib/base/files/front-matter';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { changeSchema } from './change';
import { costSchema } from './cost';
import {
  bodyOf,
  checksumsOf,
  checksumsSchema,
  firstChecksums,
  isEditedByHand,
  mergedChecksums,
  presumedChecksums,
  withHandEdits,
} from './hand-edits';
import { mendMerge } from './merged-plan';
import { formatBody, parseBody } from './plan-body';
import { DRAFTERS, onePerSession, PLAN_PARTS, type ProposalPlan } from './proposal';

const fieldsSchema = z.object({
  status: z.catch(z.enum(['todo', 'doing', 'done']), 'todo'),
  kind: z.string(),
  title: z.string(),
  gist: z.string(),
  created: isoTime,
  author: z.string(),
  weight: z._default(z.number(), 1),
  why: z._default(z.string(), ''),
  change: changeSchema,
  thin: z.catch(z.optional(z.boolean()), undefined),
  by: z.catch(z.optional(z.enum(DRAFTERS)), undefined),
  cost: z.catch(z.optional(costSchema), undefined),
  unverified: z.catch(z.optional(z.array(z.string())), undefined),
  edited: z.catch(z.array(z.enum(PLAN_PARTS)), []),
  checksums: checksumsSchema,
});

export type PlanStatus = z.infer<typeof fieldsSchema>['status'];

export interface StoredPlan extends ProposalPlan {
  file: string;
  planStatus: PlanStatus;
  /** While the file has edits that its `edited` key does not yet list: the checksums from before them. */
  editedSince?: string;
}

/** Older files have no checksums, and what the index read of them last stands in. */
function checksumsOfIndexed(plan: StoredPlan | undefined): string | undefined {
  return plan && !plan.editedByHand ? firstChecksums(plan) : plan?.editedSince;
}

/** `lastRead` gives the plan as the index has it. */
export function parsePlan(
  text: string,
  file: string,
  project: string | null,
  lastRead: (id: string) => StoredPlan | undefined = () => undefined,
): StoredPlan {
  const merged = mendMerge(text);
  const markdown = parseMarkdown(merged?.text ?? text, file);
  const { status, edited, checksums, ...fields } = readFields(markdown, fieldsSchema, file);
  const body = parseBody(markdown.body, project, file);
  // A union can list a sighting twice, and leave one of the two without its quote.
  if (merged) body.evidence = onePerSession([...body.evidence.filter(({ quote }) => quote !== ''), ...body.evidence]);
  const id = path.basename(file, '.md');
  const plan: StoredPlan = { ...fields, id, project, evidence: body.evidence, file, planStatus: status };

  if (merged) {
    // Two sides' lists may have run together, and the index has one side whole.
    const known = lastRead(id);
    const sides = merged.checksums.map((sums) => sums.split('-')[PLAN_PARTS.indexOf('change')]);
    if (known && new Set(sides).size > 1 && merged.checksums.includes(checksumsOf(known))) plan.change = known.change;
    const current = mergedChecksums(plan, body, merged.checksums);
    return { ...withHandEdits({ ...plan, editedByHand: edited }, body, current), editedSince: current };
  }
  const written = checksums ?? checksumsOfIndexed(lastRead(id)) ?? presumedChecksums(plan, body);
  const read = withHandEdits(checksums ? { ...plan, editedByHand: edited } : plan, body, written);
  return isEditedByHand(read) && checksumsOf(read) !== checksums ? { ...read, editedSince: written } : read;
}

export function formatPlan(plan: StoredPlan, touches: string[], previous: string | null): string {
  const { id, kind, title, gist, created, author, weight, why, change, thin, by, cost, unverified, editedByHand } =
    plan;
  const markdown = parseMarkdown(mendMerge(previous ?? '')?.text ?? previous ?? '', plan.file);
  const defaults = { track: 'signals', depends: [] };
  setFields(markdown, {
    v: FORMAT_VERSION,
    id,
    status: plan.planStatus,
    ...(previous === null && defaults),
    touches,
    owner: 'human-review',
  });
  setFields(markdown, { kind, title, gist, created, author, by, weight, thin, cost, why, change, unverified });
  // Two branches that add different sightings differ here, which is how their merge is noticed.
  setFields(markdown, { lastSeen: plan.evidence.at(-1)?.at });
  setFields(markdown, { edited: editedByHand?.length ? editedByHand : undefined, checksums: checksumsOf(plan) });
  return formatMarkdown({ ...markdown, body: formatBody(plan, bodyOf(plan), markdown.body) });
}
