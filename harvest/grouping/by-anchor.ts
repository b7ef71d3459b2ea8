import { VALUE } from '@/harvest/text/slots';
import { compareText, groupBy, unique } from '@/lib/base/collections';
import { ANCHOR, isShort, parseAnchor } from './keys';
import type { Postings } from './postings';
import { AGAINST, type Anchor, agreesWith, INSISTED } from './stance';
import { sessionsIn, spansSessions, type TableClause, type TableGroup } from './typed-clause';

/** A tool is named mostly to ask for its one job. A topic turns up in every kind of sentence. */
const MIN_SHARE = 0.5;
/** A file that takes less than this of all the files that a verb is used on is its argument, and recurs by chance. */
const MIN_VALUE_SHARE = 0.05;

interface Candidate {
  key: string;
  anchor: Anchor;
  members: TableClause[];
  sessions: number;
}

function isAbout({ shared, clauses }: TableGroup, thing: string): boolean {
  return shared.includes(thing) || shared.includes(`!${thing}`) || clauses[0]?.clause.action === thing;
}

/** "Fix it with the planner" asks for nothing but the planner. */
function toolOf({ shared, clauses }: TableGroup): string | undefined {
  const without = clauses.filter(({ clause }) => clause.means === shared[0] && !clause.object);
  return shared.length === 1 && without.length * 2 > clauses.length ? shared[0] : undefined;
}

/** The fewest clauses of a group around an anchor. */
function sizeNeeded({ thing, topic }: Anchor, postings: Postings): number {
  const uses = (term: string) => postings.count(postings.table.glossary.find(term));
  // How often a word is used of code says nothing of its use for figures or wording.
  return topic ? 0 : (uses(thing) + uses(`!${thing}`)) * MIN_SHARE;
}

/** The anchors that are had more than once, and are no mere argument. */
function repeatedAnchors(postings: Postings): { key: string; anchor: Anchor; rows: Int32Array }[] {
  const all = postings.words(ANCHOR);
  const isValue = (key: string) => key.startsWith(VALUE, ANCHOR.length);
  const values = new Map<string, number>();
  for (const { word, text } of all.filter(({ text }) => isValue(text))) {
    const { stance } = parseAnchor(text);
    values.set(stance, (values.get(stance) ?? 0) + postings.count(word));
  }
  return all
    .filter(({ word }) => postings.count(word) > 1)
    .map(({ word, text }) => ({ key: text, anchor: parseAnchor(text), rows: postings.rows(word) }))
    .filter(
      ({ key, anchor, rows }) => !isValue(key) || rows.length >= (values.get(anchor.stance) ?? 0) * MIN_VALUE_SHARE,
    );
}

/** The anchors that could make a group, the one with the most sessions first. A verb alone is none. */
function candidatesIn(postings: Postings, worded: readonly TableGroup[]): Candidate[] {
  const inGroupsOn = new Map<string, number>();
  for (const { shared, clauses } of worded) {
    const things = unique([
      ...shared,
      ...shared.map((term) => term.replace(/^!/, '')),
      clauses[0]?.clause.action ?? '',
    ]);
    for (const thing of things) inGroupsOn.set(thing, (inGroupsOn.get(thing) ?? 0) + clauses.length);
  }
  // At best it takes in every group on its thing, and as many clauses again that only agree.
  const mayBeEnough = (anchor: Anchor, members: number) =>
    members * 2 + (inGroupsOn.get(anchor.thing) ?? 0) >= sizeNeeded(anchor, postings);
  return repeatedAnchors(postings)
    .filter(({ anchor, rows }) => mayBeEnough(anchor, rows.length))
    .map(({ key, anchor, rows }) => {
      const members = Array.from(rows, postings.table.typed);
      return { key, anchor, members, sessions: sessionsIn(members) };
    })
    .filter(
      ({ members, anchor, sessions }) => sessions > 1 && members.some(({ clause }) => clause.action !== anchor.thing),
    )
    .sort((a, b) => b.sessions - a.sessions || compareText(a.key, b.key));
}

/** The short clauses that name an anchor's thing and may want the same of it. */
function agreeingWith(anchor: Anchor, postings: Postings): TableClause[] {
  const { table } = postings;
  const naming = postings.rows(table.glossary.find(anchor.thing)).filter((row) => table.topic(row) === anchor.topic);
  return Array.from(naming, table.typed).filter(
    ({ turn, clause }) => isShort(clause, turn.clauseCount) && agreesWith(clause, anchor),
  );
}

/**
 * Groups short clauses that want the same of one particular thing, whatever else they say: "upload it to TestFlight",
 * "push a new build to TestFlight". Groups of wordings that name it become part of it, and so do a few clauses that
 * name it and ask for nothing else: "time for another TestFlight build".
 */
export function groupByAnchor(worded: TableGroup[], postings: Postings): TableGroup[] {
  const groups = new Set(worded);
  const groupOf = new Map(worded.flatMap((group) => group.clauses.map((typed) => [typed, group] as const)));
  const isLoose = (typed: TableClause) => !groupOf.has(typed);
  const byTool = groupBy(worded, toolOf);
  const isAnchored = new Set<TableGroup>();

  for (const { anchor, members, sessions } of candidatesIn(postings, worded)) {
    const { stance, thing } = anchor;
    const using = stance === INSISTED ? (byTool.get(thing) ?? []) : [];
    const parts = unique([...members.flatMap((member) => groupOf.get(member) ?? []), ...using]).filter(
      (part) => groups.has(part) && !isAnchored.has(part) && isAbout(part, thing),
    );
    const clear = [...parts.flatMap((part) => part.clauses), ...members.filter(isLoose)];
    if (!spansSessions(clear)) continue;
    const isClear = new Set(members);
    const agreeing = agreeingWith(anchor, postings).filter((typed) => isLoose(typed) && !isClear.has(typed));
    const widest = agreeing.length > sessions ? clear : [...clear, ...agreeing];
    // Groups that want the same of it are one, however often it is named otherwise.
    const all = widest.length >= sizeNeeded(anchor, postings) ? widest : parts.flatMap((part) => part.clauses);
    if (parts.length < 2 && !all.some(isLoose)) continue;
    const group = { clauses: all, shared: [stance === AGAINST ? `!${thing}` : thing] };
    for (const part of parts) groups.delete(part);
    for (const typed of all) groupOf.set(typed, group);
    groups.add(group);
    isAnchored.add(group);
  }
  return [...groups];
}
