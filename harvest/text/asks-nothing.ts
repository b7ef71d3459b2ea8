// Much that is typed again and again is no habit: no skill or rule would save typing it.
import type { ParsedClause } from './parse';
import { hasAnyRole, type Token } from './tokens';
import { INVOKING_ACTIONS } from './vocabulary/concepts';
import { words } from './vocabulary/vocabulary';

const WANTING = new Set(words('want need like prefer expect'));
const NARRATORS = new Set(words('i ive im'));
const PAST = new Set(words('was were got did been ran went came took made built sent done'));
const BEING = new Set(words('is are be get gets'));
/** As in "the server is up again". */
const PASSING = new Set(words('now again already just finally today back up down'));
const RESUMING = new Set(words('continue resume carry_on keep_going go_on'));
const SLASH_COMMAND = /^\/[\w:-]+$/;
const REASON = /\b(?:as|because|since) (?:we|i|they)(?: will|['’]ll)(?: \w+ly)? $/i;

const isPast = ({ text }: Token) => PAST.has(text) || /..[^e]ed$/.test(text);

/** "I merged it" and "I've attached the log" tell what the owner did. */
export function isNarration({ tokens, frame }: ParsedClause): boolean {
  if (frame.mood !== 'statement' && frame.mood !== 'report') return false;
  const first = tokens.find(({ start }) => start >= frame.start)?.text ?? '';
  return NARRATORS.has(first) && !tokens.some(({ text }) => WANTING.has(text));
}

/** "CI completed" and "the PR is merged" tell what has happened. "Times are stored in UTC" tells how things are. */
function isNews({ tokens, frame }: ParsedClause): boolean {
  if (frame.mood !== 'statement' || hasAnyRole(tokens, 'not', 'always', 'ask')) return false;
  if (tokens.some(({ text }) => text === 'you' || WANTING.has(text))) return false;
  const being = tokens.findIndex(({ text }) => BEING.has(text));
  if (being < 0) return tokens.some(isPast);
  const endsPhrase = (next?: Token) => !next || next.word.role === 'join' || next.word.role === 'filler';
  return tokens.some(
    (token, at) => at > being && (isPast(token) || PASSING.has(token.text)) && endsPhrase(tokens[at + 1]),
  );
}

/** "Server listening on port 3000" and "Build succeeded" lack the small words that a person would use. */
function isOutput({ tokens, frame: { mood, verb, main } }: ParsedClause): boolean {
  if (hasAnyRole(tokens, 'subject', 'article', 'lead')) return false;
  const hasValue = tokens.some(({ word }) => word.slot === 'number' || word.slot === 'url');
  if (mood === 'statement') return hasValue && main.length > 2;
  // What was taken for the verb may be the subject of a later one.
  if (mood !== 'request' || !verb?.word.term || verb.word.isResult) return false;
  const isPredicate = (token: Token) => {
    const next = tokens[tokens.indexOf(token) + 1];
    return (isPast(token) || (hasValue && token.text.endsWith('ing'))) && (!next || next.word.role === 'link');
  };
  return isPast(verb) || main.slice(0, verb.word.unlisted ? undefined : 1).some(isPredicate);
}

/** "Continue with the gift vouchers" names work that is under way. */
function resumesWork({ tokens, frame }: ParsedClause): boolean {
  return frame.mood === 'statement' && tokens.some(({ text, start }) => start < frame.start && RESUMING.has(text));
}

/** "Run /review" already has its skill. */
function invokesCommand({ frame: { action, main, mood } }: ParsedClause, sentence: string): boolean {
  const [first] = main;
  if (!first || mood === 'rule' || (action && !INVOKING_ACTIONS.has(action))) return false;
  return SLASH_COMMAND.test(sentence.slice(first.start, first.end));
}

/** "…, since we will merge later" gives a reason for something else. */
function givesReason({ frame }: ParsedClause, sentence: string): boolean {
  return REASON.test(sentence.slice(0, frame.verb?.start ?? 0));
}

export function asksNothing(clause: ParsedClause, sentence: string): boolean {
  return (
    givesReason(clause, sentence) ||
    isNarration(clause) ||
    isNews(clause) ||
    isOutput(clause) ||
    resumesWork(clause) ||
    invokesCommand(clause, sentence)
  );
}
