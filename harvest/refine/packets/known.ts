// What Find is told besides the prompts: the harvest's groups, its own earlier patterns, and the owner's rejections.
import { prepared } from '@/db/prepared';
import { openIndex } from '@/lib/core/pantry/index-db';
import { isUndecided, type Proposal, REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import { countSessionsOf } from '../quotes';
import { patternBehind, type RefinedPattern } from '../results';
import type { Material } from './material';

const MOST = { groups: 60, known: 60, carried: 80, rejected: 40 };

export interface Saying {
  harness: string;
  session: string;
  at: number;
  quote: string;
}

export interface Known {
  /** Of a proposal, or of a pattern that has none yet. */
  id: string;
  section: 'groups' | 'known' | 'rejected';
  kind: string;
  title: string;
  note: string;
  sayings: Saying[];
}

export function sayingsOf({ evidence }: Pick<Proposal, 'evidence'>): (Saying & { signal: string })[] {
  return evidence.map(({ harness, session, at, quote, signal }) => ({
    harness,
    session,
    at: Date.parse(at),
    quote,
    signal,
  }));
}

/** A proposal's evidence also holds that of the ones merged into it, which have patterns of their own. */
export function ownSignalsOf({ board }: Material, { id }: { id: string }): string[] {
  return board.plans.find((plan) => plan.id === id)?.evidence.map(({ signal }) => signal) ?? [];
}

export function patternOf(material: Material, proposal: { id: string }): RefinedPattern | undefined {
  return patternBehind(material.results, ownSignalsOf(material, proposal));
}

/** Those that have no proposal: most are short of the threshold. */
export function carriedPatterns(material: Material): RefinedPattern[] {
  const proposed = new Set(material.board.plans.map((plan) => patternOf(material, plan)));
  return material.results.patterns.filter((pattern) => !proposed.has(pattern));
}

export function rejectionOf({ reason }: Proposal): string {
  return Object.entries(REJECTION_REASONS).find(([id]) => id === reason)?.[1] ?? reason ?? 'No reason given';
}

/** A failing command is a pattern too, but nothing in the prompts can show whether it is real. */
function isTyped({ pantry }: Material, proposal: Proposal): boolean {
  const promptAt = prepared(openIndex(pantry), 'select 1 from prompts where session = ? and at = ?');
  const typed = sayingsOf(proposal).filter(({ session, at }) => promptAt.get(session, at) !== undefined);
  return typed.length * 2 > proposal.evidence.length;
}

function fromProposal(material: Material, proposal: Proposal): Known {
  const { id, kind, title, status, sessions } = proposal;
  const sayings = sayingsOf(proposal);
  if (status === 'rejected') return { id, section: 'rejected', kind, title, note: rejectionOf(proposal), sayings };
  const section = isUndecided(proposal) && !patternOf(material, proposal) ? 'groups' : 'known';
  return { id, section, kind, title, note: `sessions: ${sessions}`, sayings };
}

function fromPattern({ sessions }: Material, { pattern, kind, sightings, wordings }: RefinedPattern): Known[] {
  const sayings = sightings.filter(({ session }) => sessions.has(session));
  const wording = wordings.find((one) => one.sessions.every((session) => sessions.has(session)));
  const title = wording?.title ?? sayings[0]?.quote;
  const note = `sessions: ${countSessionsOf(sayings)}`;
  return title ? [{ id: pattern, section: 'known', kind, title, note, sayings }] : [];
}

export function listKnown(material: Material): Known[] {
  // A group that was set aside as false is not shown, so that a true part of it can be found afresh.
  const unwritten = material.setAside.filter((proposal) => patternOf(material, proposal));
  const proposals = [...material.proposals, ...unwritten]
    .filter((proposal) => isTyped(material, proposal))
    .map((proposal) => fromProposal(material, proposal));
  const first = (section: Known['section']) =>
    proposals.filter((one) => one.section === section).slice(0, MOST[section]);
  const lastAt = ({ sayings }: Known) => Math.max(...sayings.map(({ at }) => at));
  const carried = carriedPatterns(material)
    .flatMap((pattern) => fromPattern(material, pattern))
    .sort((a, b) => lastAt(b) - lastAt(a));
  return [...first('groups'), ...first('known'), ...carried.slice(0, MOST.carried), ...first('rejected')];
}
