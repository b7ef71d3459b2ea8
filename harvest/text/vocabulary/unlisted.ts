import { ces, dan, fin, ind, nld, nob, pol, ron, swe, tur, vie } from 'stopword';
import type { Vocabulary } from './vocabulary';

/** Stands for every language without a word list. Its clauses are compared by their repeated words alone. */
export const unlistedLanguage: Vocabulary = {
  id: 'other',
  verb: 'free',
  head: 'last',
  // The first role that lists a word keeps it, and stop lists hold negations.
  roles: {
    ban: 'niet nooit geen nie nigdy ne nikdy inte aldrig ikke aldri älä nu asla jangan tidak không đừng ні δεν μην لا אל मत नहीं',
    filler: 'ok bedankt dzięki dziękuję děkuji tack tak takk kiitos teşekkürler tamam',
    lead: 'alsjeblieft graag proszę prosím lütfen tolong hãy',
    link: [ces, dan, fin, ind, nld, nob, pol, ron, swe, tur, vie].flat().join(' '),
  },
  actions: {},
  things: {},
};
