import { randomUUID } from 'node:crypto';
import { stableId } from '@/lib/base/files/ids';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import type { Outcome, OutcomeEvent } from '../outcomes/outcome';
import type { Proposal } from './proposal';

type Subject = Pick<Proposal, 'id' | 'kind' | 'project' | 'projects' | 'harnesses' | 'sessions'> &
  Partial<Pick<Proposal, 'by'>>;

export function kindLine(pantry: Pantry, kind: string, event: OutcomeEvent, details: Partial<Outcome> = {}): Outcome {
  return {
    v: FORMAT_VERSION,
    id: stableId(randomUUID()),
    at: iso(pantry.now()),
    owner: identityOf(pantry).owner,
    proposal: null,
    kind,
    event,
    project: null,
    projects: [],
    harnesses: [],
    ...details,
  };
}

export function proposalLine(
  pantry: Pantry,
  proposal: Subject,
  event: OutcomeEvent,
  details: Partial<Outcome> = {},
): Outcome {
  const { id, kind, project, projects, harnesses, sessions, by } = proposal;
  return kindLine(pantry, kind, event, {
    proposal: id,
    project,
    projects,
    harnesses,
    sessions,
    ...(by === 'refine' && { by }),
    ...details,
    ...(details.skill && { skill: redactDenied(pantry, details.skill) }),
  });
}
