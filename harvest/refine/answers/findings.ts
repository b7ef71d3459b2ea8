import { stableId } from '@/lib/base/files/ids';
import { openIndex } from '@/lib/core/pantry/index-db';
import { redactText } from '@/lib/core/privacy/redact';
import { allSessions } from '@/lib/history/sessions/all';
import type { Outcome } from '@/lib/signals/outcomes/outcome';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { RefinedLine } from '@/lib/signals/refined/log';
import { ownSignalsOf, patternOf, sayingsOf } from '../packets/known';
import { type Material, shortened } from '../packets/material';
import { isWritable } from '../packets/write';
import { countDropped, type DropReason, emptyTally } from './tally';

/** Collects what one answer comes to. Nothing is stored until all of it is checked. */
export class Findings {
  readonly lines: RefinedLine[] = [];
  readonly outcomes: Outcome[] = [];
  readonly tally = emptyTally();
  private readonly now: number;

  constructor(
    readonly material: Material,
    private readonly packet: string,
  ) {
    this.now = allSessions(openIndex(material.pantry)).reduce((last, { lastAt }) => Math.max(last, lastAt), 0);
  }

  drop(reason: DropReason, count = 1): void {
    countDropped(this.tally, reason, count);
  }

  /** The model's words, fit to be stored. */
  words(text: string): string {
    return shortened(redactText(this.material.pantry, text), 300);
  }

  newPattern(kind: string): string {
    const pattern = stableId(this.packet, this.material.results.lines.length, this.lines.length);
    this.lines.push({ type: 'pattern', pattern, kind, since: this.now });
    return pattern;
  }

  /** The pattern that carries a proposal on. Sharing its signals is what keeps the proposal's id. */
  patternFor(proposal: Pick<Proposal, 'id' | 'kind' | 'evidence'>): string {
    const known = patternOf(this.material, proposal);
    if (known) return known.pattern;
    const pattern = this.newPattern(proposal.kind);
    const own = new Set(ownSignalsOf(this.material, proposal));
    for (const saying of sayingsOf(proposal).filter(({ signal }) => own.has(signal)))
      this.lines.push({ type: 'sighting', pattern, ...saying });
    return pattern;
  }

  /** The owner's word on a proposal stands, and so does their undoing of what refine did to it before. */
  private mayLog(proposal: Proposal, event: 'set-aside' | 'merged'): boolean {
    const wasUndone = this.material.board.outcomes.some(
      (line) => line.proposal === proposal.id && line.event === event,
    );
    const isTaken = this.outcomes.some((line) => line.proposal === proposal.id || line.into === proposal.id);
    if (isTaken) this.drop('duplicate');
    else if (wasUndone || !isWritable(proposal)) this.drop('overruled');
    else return true;
    return false;
  }

  setAside(proposal: Proposal, reason: 'not-a-pattern' | 'not-worth-it', why: string): void {
    const { pantry, board, sessions } = this.material;
    if (board.setAside.includes(proposal) || !this.mayLog(proposal, 'set-aside')) return;
    this.outcomes.push(proposalLine(pantry, proposal, 'set-aside', { reason }));
    const shown = proposal.evidence.map(({ session }) => session).filter((session) => sessions.has(session));
    this.lines.push({ type: 'aside', proposal: proposal.id, sessions: shown, why: this.words(why) });
    this.tally.setAside++;
  }

  /** Moves a true habit with nothing to write to the queue. */
  queue(proposal: Proposal): void {
    if (proposal.queuedBecause === 'thin' || !this.mayLog(proposal, 'set-aside')) return;
    this.outcomes.push(proposalLine(this.material.pantry, proposal, 'set-aside', { reason: 'thin' }));
    this.tally.queued++;
  }

  /** Lets it out again, now that it has a draft. */
  unqueue(proposal: Proposal): void {
    const { pantry, board } = this.material;
    if (proposal.queuedBecause !== 'thin') return;
    this.outcomes.push(
      proposalLine(pantry, proposal, 'undone', { undoes: board.lives.get(proposal.id)?.setAside?.id }),
    );
  }

  merge(proposal: Proposal, survivor: Proposal): boolean {
    if (!this.mayLog(proposal, 'merged')) return false;
    this.outcomes.push(
      proposalLine(this.material.pantry, proposal, 'merged', { into: survivor.id, reason: 'refined' }),
    );
    this.tally.merged++;
    return true;
  }
}
