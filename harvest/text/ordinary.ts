import { lexiconOf, VOCABULARIES } from './languages';
import { tokenize } from './tokenize';

let ordinary: Set<string> | undefined;

function ordinaryTerms(): Set<string> {
  const tokens = VOCABULARIES.flatMap((vocabulary) =>
    vocabulary.ordinary ? tokenize(vocabulary.ordinary, lexiconOf(vocabulary)) : [],
  );
  return new Set(tokens.flatMap(({ word }) => word.term ?? word.action ?? []));
}

/** Whether a term turns up in all sorts of work, so that two requests have little in common by naming it. */
export function isOrdinary(term: string): boolean {
  ordinary ??= ordinaryTerms();
  return ordinary.has(term);
}
