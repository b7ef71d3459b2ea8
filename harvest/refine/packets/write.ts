import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { utcDate } from '@/lib/base/time';
import { nameOf } from '@/lib/signals/proposals/draft';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';
import { linesOfType } from '@/lib/signals/refined/log';
import { showEpisode } from './episode';
import { rejectionOf, sayingsOf } from './known';
import { type Material, originsOf, redacted, shortened } from './material';
import { composePrompt, type WritePacket } from './packet';
import { nearestOf, passageSearch } from './passages';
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

/** Three sessions in one afternoon are more often one piece of work than a habit. */
function spreadOf({ evidence }: Proposal): string {
  const days = unique(evidence.map(({ at }) => utcDate(Date.parse(at)))).sort();
  return `days: ${days.length}, ${unique([days[0], days.at(-1)]).join(' to ')}`;
}

/** Those of the files that the project no longer has. A draft must not lean on them. */
function goneFrom(project: string | null, files: readonly string[]): string[] {
  const exists = (file: string) => orElse(false, () => Boolean(statIfExists(file)));
  if (project === null || !exists(project)) return [];
  return unique(files).filter((file) => !/^[~/]|^\w:|\[\w+\]/.test(file) && !exists(path.join(project, file)));
}

function staleDocOf({ change }: Proposal): string | undefined {
  const doc = change.type === 'note' || change.type === 'edit' ? change.path : undefined;
  return /^[^~].*\.mdx?$/.test(doc ?? '') ? doc : undefined;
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
  const gone = goneFrom(
    project,
    chosen.flatMap(({ edits }) => edits),
  );
  const lines = [
    `==== ${id} ${kind}: ${shortened(clean.title, 200)} (sessions: ${sessions}; ${spreadOf(proposal)}; scope: ${shortened(clean.place, 60)})`,
    ...quotes.map((quote) => `quote: ${quote}`),
    ...chosen.flatMap((episode, place) => [`-- episode ${place + 1}, ${episode.day}`, ...episode.lines]),
    ...(gone.length > 0 ? [`-- not in the project now: ${shortened(gone.join(', '), 400)}`] : []),
    ...(draft.length > 0 ? ['-- present draft', ...draft.map((line) => `| ${line}`)] : []),
  ];
  const all = (part: 'said' | 'commands' | 'errors' | 'skills') => chosen.flatMap((episode) => episode[part]);
  const scopes = unique([null, ...unique(proposal.evidence.map((one) => one.project)).slice(-MOST.projects)]);
  const said = [...quotes, ...all('said')];
  const topic = [clean.title, ...quotes];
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
    const interests = here.map(({ topic, skills, proposal }) => ({
      topic,
      usedSkills: skills,
      doc: proposal.project === scope ? staleDocOf(proposal) : undefined,
    }));
    surroundings.set(scope, await surroundingsOf(pantry, scope, interests));
  }
  const filesIn = (project: string | null) =>
    unique([null, project]).flatMap((scope) => surroundings.get(scope)?.files ?? []);
  const searches = new Map(projects.map((project) => [project, passageSearch(filesIn(project))]));
  const nearest = shown.map(({ proposal, topic }) => nearestOf(searches.get(proposal.project)?.(topic) ?? []));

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
    patterns: shown.flatMap(({ lines }, place) => [...lines, ...(nearest[place]?.lines ?? [])]),
    others: clean.others.map((other, place) => `k${place + 1} ${shortened(other, 260)}`),
    surroundings: [...surroundings.values()].flatMap(({ lines }, place) =>
      lines.length > 0 ? [`==== scope: ${shortened(clean.scopes[place] ?? '', 60)}`, ...lines] : [],
    ),
  };

  const sessionsOf = ({ evidence }: Proposal) => evidence.map(({ session }) => session);
  const tasks = shown.map(({ id, proposal, scopes, said, commands, errors }, place) => {
    const defined = scopes.flatMap((scope) => surroundings.get(scope)?.commands ?? []);
    const excerpted = filesIn(proposal.project).filter(({ excerpt }) => excerpt.length > 0);
    const files = unique([...excerpted.map(({ name }) => name), ...(nearest[place]?.files ?? [])]);
    const task = {
      said,
      errors,
      files,
      commands: unique([...commands, ...defined, ...(nearest[place]?.commands ?? [])]),
    };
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
