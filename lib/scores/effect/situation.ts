// Whether a session gave a rule something to do. Silence in a session that did not is no credit to the rule.
import path from 'node:path';
import { remembering } from '@/lib/base/remember';
import { stemsOf } from '@/lib/base/wording/stems';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { ActionsOf, InSession, PastAction } from './actions';

/** How many actions on each side of a sighting show what it was about: the slip, and what was done instead. */
const NEARBY = 8;
const SIGHTINGS_READ = 20;
const PROSE = /\.(?:mdx?|txt|rst|tex|adoc)$/i;
/** These make a sentence an order, and say nothing of its subject. */
const ORDERING = /\b(?:don['’]?t|always|use|using|run|instead|avoid|stop|please|fix|edit|touch)\b/gi;
const QUOTED = /"[^"]*"?|'[^']*'?/g;

const stemsIn = remembering(stemsOf, 20_000);

/** Without a command's messages, and without the folders above a file's own. */
function wordsOf({ type, subject }: PastAction): ReadonlySet<string> {
  if (type === 'edit') return stemsIn(`${path.basename(path.dirname(subject))} ${path.basename(subject)}`);
  return stemsIn((subject.split('\n', 1)[0] ?? '').replace(QUOTED, ' ').replace(/\bcd \S+/g, ' '));
}

/** The proposal's words that the agent's own commands and edits held around most sightings. */
function anchorsOf({ evidence }: Proposal, words: readonly string[], actionsOf: ActionsOf): string[] {
  const around = evidence.slice(-SIGHTINGS_READ).map((sighting) => {
    const actions = actionsOf(sighting);
    const time = Date.parse(sighting.at);
    const place = actions.filter(({ at }) => at < time).length;
    return actions.slice(Math.max(0, place - NEARBY), place + NEARBY).map(wordsOf);
  });
  return words.filter(
    (word) => around.filter((near) => near.some((held) => held.has(word))).length * 2 > around.length,
  );
}

/** A test of a session: whether the agent ran or edited what the proposal is about. */
export function situationOf(proposal: Proposal, actionsOf: ActionsOf): (session: InSession) => boolean {
  const { change, title } = proposal;
  if (change.type === 'rule' && change.file === 'voice') {
    return (session) => actionsOf(session).some(({ type, subject }) => type === 'edit' && PROSE.test(subject));
  }
  // An edit's title names the file that it mends, which is not what goes wrong.
  const subject = change.type === 'edit' ? title.replace(change.path, ' ') : title;
  const words = [...stemsOf(`${subject} ${'text' in change ? change.text : ''}`.replace(ORDERING, ' '))];
  const anchors = anchorsOf(proposal, words, actionsOf);
  const wanted = anchors.length > 0 ? anchors : words;
  // Of "pnpm, not npm", a session that follows the rule shows only half.
  const enough = wanted.length > 2 ? 2 : 1;
  const isAbout = (action: PastAction) => {
    const held = wordsOf(action);
    return wanted.filter((word) => held.has(word)).length >= enough;
  };
  return (session) => actionsOf(session).some(isAbout);
}
