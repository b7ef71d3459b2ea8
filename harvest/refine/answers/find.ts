import * as z from 'zod/mini';
import { unique, uniqueBy } from '@/lib/base/collections';
import { stableId } from '@/lib/base/files/ids';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import { openIndex } from '@/lib/core/pantry/index-db';
import { failuresIn, minutesOf } from '@/lib/history/episodes/episode';
import { readEpisode } from '@/lib/history/episodes/read';
import { entriesOf, objectIn } from '@/lib/runs/agent/reply';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';
import { carriedPatterns, type Saying, sayingsOf } from '../packets/known';
import type { FindPacket } from '../packets/packet';
import { isWritable } from '../packets/write';
import { countSessionsOf, isQuoteOf, isSameSaying, sessionsShared } from '../quotes';
import { momentKey, type RefinedPattern } from '../results';
import type { Findings } from './findings';

const list = <T extends z.ZodMiniType>(entry: T) => z.catch(z.array(entry), []);

const patternSchema = z.object({
  kind: z.string(),
  title: z.string().check(z.trim(), z.minLength(1)),
  gist: z.catch(z.string(), ''),
  same: list(z.string()),
  not: list(z.string()),
  prompts: z._default(z.array(z.object({ id: z.string(), quote: z.catch(z.string(), '') })), []),
});
const falseSchema = z.object({ id: z.string(), why: z.catch(z.string(), '') });

/** One pattern of the answer, with its ids looked up and its quotes checked. */
interface Claim extends Pick<z.infer<typeof patternSchema>, 'kind' | 'title' | 'gist'> {
  cited: Saying[];
  refused: Omit<Saying, 'quote'>[];
  proposals: Proposal[];
  carried: RefinedPattern[];
}

export const lookUp = <T>(table: Record<string, T>, id: string) => (Object.hasOwn(table, id) ? table[id] : undefined);

function claimOf(findings: Findings, packet: FindPacket, entry: z.infer<typeof patternSchema>): Claim {
  const { board } = findings.material;
  const found = <T>(value: T | undefined): T[] => {
    if (value === undefined) findings.drop('unknown-id');
    return value === undefined ? [] : [value];
  };
  const cited = entry.prompts.flatMap(({ id, quote }) =>
    found(lookUp(packet.prompts, id)).flatMap(({ text, ...moment }) => {
      if (isQuoteOf(quote, text)) return { ...moment, quote: findings.words(quote) };
      findings.drop('false-quote');
      return [];
    }),
  );
  const same = entry.same.flatMap((id) => found(lookUp(packet.known, id))).map((id) => board.mergedInto.get(id) ?? id);
  return {
    ...entry,
    cited: uniqueBy(cited, momentKey).sort((a, b) => a.at - b.at),
    refused: entry.not.flatMap((id) => found(lookUp(packet.prompts, id))).map(({ text: _, ...moment }) => moment),
    proposals: [...board.proposals, ...board.setAside].filter(({ id }) => same.includes(id)),
    carried: carriedPatterns(findings.material).filter(({ pattern }) => same.includes(pattern)),
  };
}

function sayingsIn({ cited, proposals, carried, refused }: Claim): Saying[] {
  const gone = new Set(refused.map(momentKey));
  const known = [...proposals.flatMap(sayingsOf), ...carried.flatMap(({ sightings }) => sightings)];
  return [...known.filter((saying) => !gone.has(momentKey(saying))), ...cited];
}

/** The model may not say that it has found a rejected pattern again. Its quotes or its title show it. */
function isRejected(claim: Claim, rejected: Proposal): boolean {
  const sayings = sayingsIn(claim);
  const shared = sessionsShared(sayings, sayingsOf(rejected));
  const holdsMost = rejected.reason !== 'wrongly-grouped' && shared * 2 > rejected.sessions;
  const [title, its] = [stemsOf(claim.title), stemsOf(rejected.title)];
  const isSameTitle = Math.min(shareHeld(title, its), shareHeld(its, title)) > 0.7;
  return isSameTitle || (shared > 1 && (holdsMost || shared * 2 > countSessionsOf(sayings)));
}

function isRepeatOf(one: Claim, other: Claim): boolean {
  const [a, b] = [sayingsIn(one), sayingsIn(other)];
  const shared = sessionsShared(a, b);
  return shared > 1 && shared * 3 > Math.max(countSessionsOf(a), countSessionsOf(b)) * 2;
}

function store(findings: Findings, claim: Claim): void {
  const { material, lines } = findings;
  const { pantry, board, sessions } = material;
  // What the owner has touched survives, then what is in the inbox, then the better ranked.
  const rank = (one: Proposal) => (isWritable(one) ? 1 + Number(board.setAside.includes(one)) : 0);
  const [survivor, ...others] = claim.proposals.toSorted((a, b) => rank(a) - rank(b));
  const pattern = survivor
    ? findings.patternFor(survivor)
    : (claim.carried[0]?.pattern ?? findings.newPattern(claim.kind));

  // A merged proposal keeps its sightings in a pattern of its own, so that the owner can part the two again.
  const merged = others.filter((other) => survivor && findings.merge(other, survivor));
  const hosts = [survivor, ...merged].map((one) => one?.id);
  const mergedBefore = board.plans.filter(({ id }) => hosts.some((host) => host && board.mergedInto.get(id) === host));
  const parts = [pattern, ...[...merged, ...mergedBefore].map((one) => findings.patternFor(one))];
  for (const other of claim.carried.filter((one) => one.pattern !== pattern))
    lines.push(...other.sightings.map((line) => ({ ...line, pattern })), { type: 'merged', pattern: other.pattern });

  const known = sayingsIn({ ...claim, cited: [] });
  for (const saying of claim.cited.filter((one) => !known.some((other) => isSameSaying(one, other)))) {
    const episode = readEpisode(openIndex(pantry), saying);
    const cost = {
      turns: 1,
      failures: episode ? failuresIn(episode).length : 0,
      minutes: episode ? Math.round(minutesOf(episode)) : 0,
    };
    lines.push({ type: 'sighting', pattern, ...saying, signal: stableId('refine', pattern, momentKey(saying)), cost });
  }
  const cited = new Set(claim.cited.map(momentKey));
  for (const moment of claim.refused.filter((one) => !cited.has(momentKey(one))))
    for (const part of unique(parts)) lines.push({ type: 'no-sighting', pattern: part, ...moment });
  const from = unique(sayingsIn(claim).map(({ session }) => session)).filter((session) => sessions.has(session));
  const title = findings.words(claim.title);
  lines.push({
    type: 'wording',
    pattern,
    sessions: from,
    title,
    gist: findings.words(claim.gist) || `A repeated ${claim.kind === 'routine' ? 'request' : 'instruction'}`,
  });
}

/** Checks an answer to Find. Whether a pattern has enough sessions for a proposal is left to promotion. */
export function checkFindAnswer(findings: Findings, packet: FindPacket, reply: string): void {
  const { pantry, board } = findings.material;
  const answer = objectIn(reply, 'patterns');
  const kinds = pantry.kinds.map(({ id }) => id);
  const patterns = entriesOf(answer.patterns, z.extend(patternSchema, { kind: z.enum(kinds) }));
  const falseGroups = entriesOf(answer.false, falseSchema);
  findings.drop('malformed', patterns.malformed + falseGroups.malformed);

  const claims = patterns.entries.map((entry) => claimOf(findings, packet, entry));
  const named = new Set(claims.flatMap(({ proposals }) => proposals));
  for (const { id, why } of falseGroups.entries) {
    const proposal = board.proposals.find((one) => one.id === lookUp(packet.known, id));
    if (!proposal) findings.drop('unknown-id');
    else if (!named.has(proposal)) findings.setAside(proposal, 'not-a-pattern', why);
    if (proposal) named.add(proposal);
  }

  const rejected = board.proposals.filter(({ status }) => status === 'rejected');
  const stored: Claim[] = [];
  for (const claim of claims) {
    claim.proposals = claim.proposals.filter((one) => !stored.some(({ proposals }) => proposals.includes(one)));
    claim.carried = claim.carried.filter((one) => !stored.some(({ carried }) => carried.includes(one)));
    const sayings = sayingsIn(claim);
    if (sayings.length === 0) continue;
    if (rejected.some((one) => claim.proposals.includes(one) || isRejected(claim, one))) findings.drop('rejected');
    else if (stored.some((other) => isRepeatOf(claim, other))) findings.drop('duplicate');
    else {
      // The model need not have seen that a proposal is this pattern.
      const covered = board.proposals.filter(
        (one) =>
          !named.has(one) && !rejected.includes(one) && sessionsShared(sayingsOf(one), sayings) * 2 > one.sessions,
      );
      for (const one of covered) named.add(one);
      claim.proposals.push(...covered);
      leaveSpentGroups(findings, claim);
      store(findings, claim);
      stored.push(claim);
    }
  }
  findings.lines.push(...packet.read.map((moment) => ({ type: 'read' as const, ...moment })));
}

/** A group that keeps too few of its quotes is set aside, and those few go on as the pattern's own. */
function leaveSpentGroups(findings: Findings, claim: Claim): void {
  const isShort = countSessionsOf(sayingsIn(claim)) < MIN_SESSIONS;
  for (const proposal of claim.proposals.filter(isUndecided)) {
    const kept = sayingsIn({ ...claim, cited: [], carried: [], proposals: [proposal] });
    if (kept.length === proposal.evidence.length || (kept.length > 1 && !isShort)) continue;
    findings.setAside(proposal, 'not-a-pattern', 'Too few of its quotes say the same thing.');
    claim.proposals = claim.proposals.filter((one) => one !== proposal);
    claim.cited.push(...kept.map(({ harness, session, at, quote }) => ({ harness, session, at, quote })));
  }
}
