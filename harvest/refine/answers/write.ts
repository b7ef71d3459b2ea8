import * as z from 'zod/mini';
import { mapTexts } from '@/lib/base/files/map-texts';
import { redactText } from '@/lib/core/privacy/redact';
import { entriesOf, objectIn } from '@/lib/runs/agent/reply';
import { findProposal } from '@/lib/signals/proposals/list';
import type { WritePacket } from '../packets/packet';
import { isWritable } from '../packets/write';
import { checkChange, givenChangeSchema } from './change';
import { lookUp } from './find';
import type { Findings } from './findings';

const draftSchema = z
  .object({
    id: z.string(),
    title: z.optional(z.string().check(z.trim())),
    gist: z.optional(z.string()),
    why: z.optional(z.string()),
    change: z.optional(givenChangeSchema),
    nothing: z.optional(z.string()),
    thin: z.optional(z.boolean()),
    same: z.optional(z.string()),
    keep: z.optional(z.boolean()),
  })
  .check(
    z.refine(
      ({ change, nothing, thin, same, keep }) => Boolean(change || thin || same || keep) || nothing !== undefined,
      'expected "change", "nothing", "thin", "same" or "keep"',
    ),
  );

/** Checks an answer to Write. A pattern that it fails keeps the draft that it had, and is not asked about again. */
export function checkWriteAnswer(findings: Findings, packet: WritePacket, reply: string): void {
  const { pantry, board } = findings.material;
  const { entries, malformed } = entriesOf(objectIn(reply, 'drafts').drafts, draftSchema);
  findings.drop('malformed', malformed);
  findings.drop('unknown-id', entries.filter(({ id }) => !lookUp(packet.tasks, id)).length);
  findings.drop(
    'unanswered',
    Object.keys(packet.tasks).filter((id) => !entries.some((one) => one.id === id)).length - malformed,
  );

  for (const [id, task] of Object.entries(packet.tasks)) {
    const proposal = board.proposals.find((one) => one.id === task.proposal);
    const { sessions } = task;
    findings.lines.push({
      type: 'written',
      proposal: task.proposal,
      sessions,
      seen: proposal?.sessions ?? sessions.length,
    });
    const entry = entries.find((one) => one.id === id);
    if (!entry) continue;
    if (!proposal || !isWritable(proposal)) findings.drop('overruled');
    else if (entry.change) {
      const title = findings.words(entry.title || proposal.title);
      const checked = checkChange({ pantry, proposal, task, title }, entry.change);
      if (typeof checked === 'string') {
        findings.drop(checked);
        continue;
      }
      findings.lines.push({
        type: 'wording',
        pattern: findings.patternFor(proposal),
        sessions,
        project: proposal.project,
        title,
        gist: findings.words(entry.gist || proposal.gist),
        why: findings.words(entry.why ?? ''),
        ...mapTexts(checked, (text, key) => (key === 'type' || key === 'file' ? text : redactText(pantry, text))),
      });
      findings.unqueue(proposal);
      findings.tally.rewritten++;
    } else if (entry.same) {
      const survivor = findProposal(board, lookUp(packet.known, entry.same) ?? '');
      if (!survivor || survivor === proposal) findings.drop('unknown-id');
      else if (survivor.status === 'rejected')
        findings.setAside(proposal, 'not-worth-it', 'It repeats one that you rejected.');
      else findings.merge(proposal, survivor);
    } else if (entry.thin) {
      findings.queue(proposal);
    } else if (entry.nothing !== undefined) {
      // As a pattern it stays known to Find, which would otherwise find it again.
      findings.patternFor(proposal);
      findings.setAside(proposal, 'not-worth-it', entry.nothing);
    }
  }
}
