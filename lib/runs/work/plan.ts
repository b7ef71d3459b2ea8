// What a run would do, for the preview. Making a plan starts nothing.
import { PantryError } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { defaultBranch } from '@/lib/base/git/default-branch';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { git } from '@/lib/base/git/run';
import { isMarked } from '@/lib/core/config/config';
import type { RunSettings } from '@/lib/core/config/run-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied, withWildcards } from '@/lib/core/privacy/redact';
import { routeGuides } from '@/lib/lessons/guides/route';
import { type Profile, readProfile } from '@/lib/profile/profile';
import { inLatestClone } from '@/lib/signals/proposals/in-clone';
import { findProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { redactedCheckNote } from '@/lib/tasks/state/clean';
import { contractId } from '@/lib/tasks/state/receipt';
import { type Offer, offersByUse, programsFor, requireOffer } from '../agent/offers';
import { cleanChecks, draftItem, findItem, requireRunnable } from '../backlog/backlog';
import { trialMerge } from '../merge/facts';
import { repoOf } from '../merge/worktree';
import type { Choice } from '../state/approvals';
import type { Item } from '../state/backlog-file';
import { requireFree } from '../state/lease';
import { MAX_ATTEMPTS, type Run } from '../state/run';
import { loadRuns } from '../state/store';
import { fileOf } from './reach';

export interface RunRequest extends Choice {
  /** Of a proposal or an item. */
  id: string;
  /** Each takes the place of the item's own. */
  checks?: string[];
  scope?: string[];
  /** Nobody sees a preview, so no check of the profile's may be added. */
  asApproved?: boolean;
}

export interface RunPlan {
  /** For a proposal's first run, it is not saved yet. */
  item: Item;
  proposal: Proposal | null;
  worker: Offer;
  critic: Offer;
  /** The models that a later attempt may move up to, weakest first. */
  tiers: string[];
  caps: Pick<RunSettings, 'minutes' | 'checkMinutes' | 'costUsd'> & { attempts: number };
  base: Run['base'];
  /** Changes with anything that the owner agrees to. */
  token: string;
}

async function itemFor(pantry: Pantry, proposal: Proposal): Promise<Item> {
  const { id, kind, gist, project } = inLatestClone(pantry, proposal);
  if (project === null)
    throw new PantryError('refused', `${id} is about all your projects, and a run works in one. Use apply or prompt.`);
  // The goal becomes a commit's subject, so it quotes nobody.
  const item = await draftItem(pantry, requireRunnable(pantry, project), { goal: `${gist} (${id})`, type: kind });
  return { ...item, id: `item-${stableId(id).slice(0, 8)}`, proposal: id };
}

async function subjectOf(pantry: Pantry, projects: readonly string[], id: string) {
  const saved = findItem(pantry, projects, id);
  const wanted = saved ? saved.proposal : id;
  const proposal = (wanted && findProposal(logDueOutcomes(pantry), wanted)) || null;
  if (proposal?.status === 'rejected' || proposal?.appliedAt)
    throw new PantryError('refused', `${proposal.id} is already ${proposal.appliedAt ? 'applied' : 'rejected'}.`);
  const file = proposal && fileOf(proposal.change);
  if (file?.startsWith('~/'))
    throw new PantryError('refused', `${proposal?.id} changes ${file}, and a run edits only its worktree. Use apply.`);
  // Its goal only points to the proposal.
  if (saved?.proposal && !proposal)
    throw new PantryError(
      'not-found',
      `${saved.id} is for ${saved.proposal}, which is gone. Drop it, or give it a goal of its own and no proposal.`,
    );
  const item = saved ?? (proposal && (findItem(pantry, projects, proposal.id) ?? (await itemFor(pantry, proposal))));
  if (!item) throw new PantryError('not-found', `There is no proposal or backlog item "${id}".`);
  if (item.status === 'landed') throw new PantryError('refused', `${item.id} has landed.`);
  return { item, proposal };
}

async function crewFor(pantry: Pantry, { harness, model }: Choice) {
  const needs = { rights: 'edit', model } as const;
  const worker = harness ? (await requireOffer(pantry, harness, needs)).offer : (await offersByUse(pantry, needs))[0];
  if (!worker) {
    const programs = (await programsFor(pantry, needs)).join(' or ');
    throw new PantryError(
      'not-found',
      `A run needs a harness that can be held to edits in one folder. Put ${programs} on your PATH.`,
    );
  }
  const other = (await offersByUse(pantry, { rights: 'read-only' })).find((one) => one.harness !== worker.harness);
  const ladder = pantry.config.runs.tiers[worker.harness] ?? [];
  const rung = ladder.indexOf(worker.model ?? '');
  return { worker, critic: other ?? worker, tiers: rung < 0 ? [] : ladder.slice(rung + 1) };
}

/** Also asks git for all that the run will need of it, while nothing is spent yet. */
async function baseOf(pantry: Pantry, item: Item): Promise<Run['base']> {
  const repo = repoOf(pantry, item);
  const branch = await defaultBranch(repo);
  const commit = branch && (await commitOf(repo, HEADS + branch));
  if (!branch || !commit) throw new PantryError('refused', `${item.project} has no commit to start from.`);
  await git(repo, ['var', 'GIT_COMMITTER_IDENT']);
  await trialMerge(repo, commit, commit);
  return { branch, commit };
}

/** The profile's tests, for a checkout with nothing installed. Only an install that stays in the checkout is added. */
function freshChecks({ commands: { install, test } }: Profile): string[] {
  const local = install.filter(({ language }) => language === 'JavaScript');
  return test.length > 0 ? [...local, ...test].map(({ command }) => command) : [];
}

export async function planRun(pantry: Pantry, projects: readonly string[], request: RunRequest): Promise<RunPlan> {
  const subject = await subjectOf(pantry, projects, request.id);
  const location = requireRunnable(pantry, subject.item.project);
  if (isMarked(pantry, location.project, 'private'))
    throw new PantryError('refused', 'This project is private, so nothing of it is sent to a model.');
  requireFree(loadRuns(pantry, subject.item.project).find((run) => run.item === subject.item.id));
  const { contract } = subject.item;
  const needsChecks = contract.checks.length === 0 && !request.asApproved;
  const typed = request.checks ?? (needsChecks ? freshChecks(await readProfile(pantry, location)) : null);
  const checks = typed ? cleanChecks(pantry, location, typed) : contract.checks;
  const redacted = redactedCheckNote(pantry, checks);
  if (redacted) throw new PantryError('refused', redacted);
  const scope =
    request.scope?.flatMap((line) => withWildcards(redactDenied(pantry, line.trim())) || []) ?? contract.scope;
  const { guides } = await routeGuides(pantry, location, { ...contract, checks, scope });
  const item = { ...subject.item, contract: { ...contract, checks, scope, guides } };
  const crew = await crewFor(pantry, request);
  const { minutes, checkMinutes, costUsd } = pantry.config.runs;
  const caps = { attempts: MAX_ATTEMPTS, minutes, checkMinutes, costUsd };
  const token = stableId(item.project, item.id, contractId(item.contract), JSON.stringify([item.proposal, crew, caps]));
  return { item, proposal: subject.proposal, ...crew, caps, base: await baseOf(pantry, item), token };
}
