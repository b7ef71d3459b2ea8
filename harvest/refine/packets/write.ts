import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { nameOf } from '@/lib/signals/proposals/draft';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';
import { linesOfType } from '@/lib/signals/refined/log';
import { showEpisode } from './episode';
import { rejectionOf, sayingsOf } from './known';
import { type Material, originsOf, redacted, shortened } from './material';
import { composePrompt, type WritePacket } from './packet';
import { type Surroundings, surroundingsOf } from './surroundings';

const MOST = { patterns: 10, quotes: 12, episodes: 5, others: 80, draftLines: 40, projects: 2 };

export const isWritable = (proposal: Proposal) => isUndecided(proposal) && !isEditedByHand(proposal);

/** Best first: those that were never written, lost the sessions that they were written from, or have doubled since. */
export function dueForWriting({ proposals, results, usable }: Material): Proposal[] {
  const written = new Map(linesOfType(results.lines, 'written').map((line) => [line.proposal, line]));
  return proposals.filter((proposal) => {
    const last = written.get(proposal.id);
    const stands = last && proposal.sessions < last.seen * 2 && last.sessions.every((id) => usable.has(id));
    return isWritable(proposal) && !stands;
  });
}

async function showPattern(material: Material, proposal: Proposal, id: string) {
  const { kind, project, sessions, change } = proposal;
  const sayings = sayingsOf(proposal).reverse();
  const episodes = [];
  for (const saying of sayings.slice(0, MOST.quotes))
    episodes.push(await showEpisode(material, saying, kind !== 'routine'));
  const telling = episodes.filter(({ commands }) => commands.length > 0).sort((a, b) => b.focus - a.focus);
  const chosen = unique([...telling, ...episodes]).slice(0, MOST.episodes);
  const clean = await redacted(material.pantry, {
    title: proposal.title,
    place: project === null ? 'all projects' : path.basename(project),
    quotes: unique(sayings.map(({ quote }) => quote)).slice(0, MOST.quotes),
    draft: proposal.thin ? '' : `${nameOf(change)}\n${proposal.draft}`,
  });
  const quotes = clean.quotes.map((quote) => shortened(quote, 300));
  const draft = clean.draft.split('\n').filter(Boolean).slice(0, MOST.draftLines);
  const lines = [
    `==== ${id} ${kind}: ${shortened(clean.title, 200)} (sessions: ${sessions}; scope: ${shortened(clean.place, 60)})`,
    ...quotes.map((quote) => `quote: ${quote}`),
    ...chosen.flatMap((episode, place) => [`-- episode ${place + 1}`, ...episode.lines]),
    ...(draft.length > 0 ? ['-- present draft', ...draft.map((line) => `| ${line}`)] : []),
  ];
  const all = (part: 'said' | 'commands' | 'errors' | 'skills') => chosen.flatMap((episode) => episode[part]);
  const scopes = unique([null, ...unique(proposal.evidence.map((one) => one.project)).slice(-MOST.projects)]);
  const said = [...quotes, ...all('said')];
  const topic = [clean.title, ...quotes.slice(0, 4)].join(' ');
  return {
    id,
    proposal,
    lines,
    scopes,
    topic,
    said,
    // The harvest took its commands from these episodes and others.
    commands: [...all('commands'), ...(proposal.by === 'harvest' ? draft.map((line) => line.trim()) : [])],
    errors: all('errors'),
    skills: all('skills'),
  };
}

/** A packet for as many of `due` as fit in about so many bytes. Those of one project go together, to share its files. */
export async function writePacket(material: Material, due: readonly Proposal[], bytes: number): Promise<WritePacket> {
  const { pantry } = material;
  const projects = unique(due.map(({ project }) => project));
  const shown: Awaited<ReturnType<typeof showPattern>>[] = [];
  let size = 0;
  for (const proposal of projects.flatMap((one) => due.filter(({ project }) => project === one))) {
    const pattern = await showPattern(material, proposal, `w${shown.length + 1}`);
    const scopes = new Set([...shown, pattern].flatMap((one) => one.scopes));
    size += Buffer.byteLength(pattern.lines.join('\n'));
    if (shown.length > 0 && (size > bytes || scopes.size > MOST.projects + 2)) break;
    if (shown.push(pattern) === MOST.patterns) break;
  }

  const surroundings = new Map<string | null, Surroundings>();
  for (const scope of unique(shown.flatMap(({ scopes }) => scopes))) {
    const here = shown.filter(({ scopes }) => scopes.includes(scope));
    const docs = here.flatMap(({ proposal: { change, project } }) =>
      project === scope &&
      (change.type === 'note' || change.type === 'edit') &&
      /^[^~].*\.mdx?$/.test(change.path ?? '')
        ? (change.path ?? [])
        : [],
    );
    const interest = {
      topics: here.map(({ topic }) => topic),
      usedSkills: here.flatMap(({ skills }) => skills),
      docs: unique(docs),
    };
    surroundings.set(scope, await surroundingsOf(pantry, scope, interest));
  }

  const others = material.proposals
    .filter(({ id }) => !shown.some(({ proposal }) => proposal.id === id))
    .slice(0, MOST.others);
  const stateOf = (other: Proposal) =>
    other.status === 'rejected' ? `rejected: ${rejectionOf(other)}` : isUndecided(other) ? 'undecided' : other.status;
  const clean = await redacted(pantry, {
    others: others.map((other) => `${other.title} (${stateOf(other)})`),
    scopes: [...surroundings.keys()].map((scope) => (scope === null ? 'all projects' : path.basename(scope))),
  });
  const sections = {
    patterns: shown.flatMap(({ lines }) => lines),
    others: clean.others.map((other, place) => `k${place + 1} ${shortened(other, 260)}`),
    surroundings: [...surroundings.values()].flatMap(({ lines }, place) =>
      lines.length > 0 ? [`==== scope: ${shortened(clean.scopes[place] ?? '', 60)}`, ...lines] : [],
    ),
  };

  const sessionsOf = ({ evidence }: Proposal) => evidence.map(({ session }) => session);
  const tasks = shown.map(({ id, proposal, scopes, said, commands, errors }) => {
    const defined = scopes.flatMap((scope) => surroundings.get(scope)?.commands ?? []);
    const files = unique([null, proposal.project]).flatMap((scope) => surroundings.get(scope)?.files ?? []);
    const task = { said, errors, files, commands: unique([...commands, ...defined]) };
    return [id, { proposal: proposal.id, sessions: sessionsOf(proposal), ...task }] as const;
  });
  const known = [
    ...shown.map(({ id, proposal }) => [id, proposal.id]),
    ...others.map(({ id }, place) => [`k${place + 1}`, id]),
  ];
  return {
    step: 'write',
    ...composePrompt(pantry, 'write', sections),
    ...originsOf(material, [...shown.map(({ proposal }) => proposal), ...others].flatMap(sessionsOf)),
    tasks: Object.fromEntries(tasks),
    known: Object.fromEntries(known),
  };
}
