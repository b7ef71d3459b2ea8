// A clause is cut from its sentence for grouping. To quote or follow it, some of that sentence is needed again.
const SENTENCE_END = /[.!?](?=\s|$)|[\n。！？]/g;
const PAUSE = /[,;:(、，]\s*|\s[-–—]\s/g;
const PLEASANTRIES =
  /\b(?:ok(?:ay)?|yes|yeah|yep|sure|great|good|cool|nice|perfect|hey|hi|please|pls|thanks|thank you|now|so|also|and|then|well|alright|for me|again|go ahead)\b|[^\p{L}\p{N}]/giu;
const CONDITION = /\b(?:if|when|whenever|once|unless|after|before|until)\b/i;
/** Further back than this, the words belong to another request. */
const MAX_LEAD = 40;

export interface Context {
  /** The words that lead up to the clause, such as "only", after an ellipsis if its sentence says more before them. */
  opening: string;
  /** An ellipsis if its sentence goes on, or a question mark. */
  close: string;
  /** The condition in its sentence, such as "when it is finished", or empty. */
  condition: string;
}

const saysSomething = (text: string) => text.replace(PLEASANTRIES, '') !== '';
const endOfLast = (text: string, pattern: RegExp) => {
  const last = [...text.matchAll(pattern)].at(-1);
  return last ? last.index + last[0].length : 0;
};

export function contextOf(prompt: string, clause: string): Context {
  const start = prompt.indexOf(clause);
  if (start < 0) return { opening: '', close: '', condition: '' };
  const before = prompt.slice(Math.max(0, start - 200), start);
  const sentence = before.slice(endOfLast(before, SENTENCE_END));
  const after = prompt.slice(start + clause.length, start + clause.length + 200);
  const end = after.search(SENTENCE_END);
  const rest = end < 0 ? after : after.slice(0, end);

  const fromCondition = sentence.slice(Math.max(0, sentence.search(CONDITION)));
  const isConditional = CONDITION.test(fromCondition) && fromCondition.length <= MAX_LEAD * 1.5;
  const phrase = sentence.slice(endOfLast(sentence, PAUSE));
  const leads = phrase.length <= MAX_LEAD && saysSomething(phrase) && !/\b(?:and|then)\s*$/i.test(phrase);
  const lead = isConditional ? fromCondition : leads ? phrase.trimStart() : '';
  const cutBefore = saysSomething(sentence.slice(0, sentence.length - lead.length)) ? '… ' : '';
  const close = saysSomething(rest) ? ' …' : after[end] === '?' ? '?' : '';

  const inClause = clause.slice(Math.max(0, clause.search(CONDITION)));
  const trailing = rest.replace(/^[,\s]+/, '').split(PAUSE, 1)[0] ?? '';
  const condition =
    [isConditional ? fromCondition : '', inClause, trailing].find((text) => text.search(CONDITION) === 0) ?? '';
  return {
    opening: cutBefore + lead,
    close,
    condition: condition.replace(/(?:[,\s]|\b(?:then|please|feel free to|you can))+$/i, ''),
  };
}
