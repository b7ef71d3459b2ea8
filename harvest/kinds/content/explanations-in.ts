import { ownProse } from '@/harvest/text/prose';
import type { Prompt, SessionLog } from '@/harvest/text/session-log';

/** In UTF-8 bytes, which even out scripts that say more in a character. */
const AT_LENGTH = 240;

export interface Explained extends Pick<Prompt, 'id' | 'harness' | 'at'> {
  session: string;
  prose: string;
}

/** Mostly statements about how things are. A long list of requests is a specification. */
function explains({ form, clauses }: Prompt): boolean {
  if (form !== 'prompt' || clauses.length < 2) return false;
  const statements = clauses.filter(({ mood }) => mood === 'statement').length;
  return statements >= 2 && statements >= clauses.length * 0.6;
}

function explanationsIn({ session, prompts }: SessionLog): Explained[] {
  return prompts.filter(explains).flatMap(({ id, harness, at, text }) => {
    const prose = Buffer.byteLength(text) >= AT_LENGTH ? ownProse(text) : '';
    // Beside a paste, it cannot be told which of the words are the owner's.
    const isOwn = prose.length >= text.length * 0.8 && Buffer.byteLength(prose) >= AT_LENGTH;
    return isOwn ? { id, harness, session, at, prose } : [];
  });
}

export const explanationsAnalysis = { name: 'explanations', findIn: explanationsIn };
