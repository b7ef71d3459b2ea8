// A secret of several plain words. It differs from what is said about one by having none of a sentence's small words.
import { type Rule, SECRET } from './rule';

/** What "the password is …" may say of one without giving it away. */
export const DESCRIBING =
  /[a-z]+(?:ed|ing|ly|ble|al|ory|ive|ent|ect|ate)|wrong|(?:in)?valid|empty|blank|short|strong|(?:in)?secure|(?:un)?known|hidden|shown|unset|there|below|above|right|stale|random|default|broken|plaintext|unique|again|match/
    .source;
/** These go on to the sentence's next part. */
export const JOINING = 'and|but|or|so|then|to|for|if|when|because|which|please|btw|user(?:name)?';
export const SMALL_WORD = `${JOINING}|${`a an the this that these those it its i you we they he she my your our their his her me us
  them is are was were be been has have had do does did can cannot could will would should must may not no never always
  still now also just only too very already in on at of by with without from into as over under before after via per
  than like same what whatever where how why who all any some each every more less most here first once twice instead
  ok fine good bad weak long plain set sent kept read left gone lost use uses need needs work works fail fails part
  field input prompt string flow error reset minimum something nothing somewhere inside case client server`.replace(
  /\s+/g,
  '|',
)}`;

const IS_SMALL = new RegExp(`^(?:${SMALL_WORD})$`, 'i');
const IS_DESCRIBING = new RegExp(`^(?:${DESCRIBING})$`, 'i');
const WORD = `(?!(?:${JOINING}) )[a-zà-ÿ\\d]{1,20}`;
const LINK = `(?: (?:for|of|to|on)(?: [\\w.-]{1,30}){1,3}?)?(?: (?:is|was)(?: now)?:? |'s |: | = )`;
const SET_TO = /(?<=\b(?:set|change|changed|reset) [\w ]{0,40}) to /.source;

/** `isEager` also takes what might be a remark. */
function redactPhrase(match: string, lead: string, phrase: string, isEager: boolean): string {
  const words = phrase.split(' ');
  const [first = ''] = words;
  const isCalledPhrase = /phrase/i.test(lead);
  const isLinked = !/phrase $/i.test(lead);
  const describing = words.filter((word) => IS_DESCRIBING.test(word)).length;
  if (IS_SMALL.test(first) || (!isEager && /(?:ed|ing|ly)$/.test(first))) return match;
  // What is called a phrase may be a sentence.
  if (isEager && isCalledPhrase && isLinked && first !== SECRET && !IS_DESCRIBING.test(first)) return lead + SECRET;
  const fewest = IS_DESCRIBING.test(first) || !isLinked || !(isEager || isCalledPhrase) ? 4 : 3;
  const isSecret = words.length >= fewest && describing <= words.length / 2 && !words.some((one) => IS_SMALL.test(one));
  return isSecret ? lead + SECRET : match;
}

const rulesFor = (isEager: boolean): Rule[] => [
  {
    // A wallet's words come from a list that has small words too.
    pattern:
      /((?:mnemonic|(?:seed|recovery|secret|backup)[ _-]?(?:phrase|words))\b[^\n]{0,40}?[ :="'])(?:(?!(?:the|and|for|are|was|not|with|for) )[a-z]{3,8} ){11,23}[a-z]{3,8}\b/gi,
    by: `$1${SECRET}`,
  },
  {
    // The first word may have been masked as a password of one word.
    pattern: new RegExp(
      `((?<!\\b(?:if|when|whether|unless) (?:\\w{1,20} ){1,2})pass(?:word| ?phrase)(?:${LINK}|${SET_TO})|(?<=\\b(?:use|with|enter|try) (?:the )?)pass ?phrase )((?:\\[secret\\]|${WORD})(?: ${WORD}){1,11})(?=[ \\t\\r]*$|[,.;!?)](?!\\w)| (?:${JOINING}|[-—(]))`,
      'gim',
    ),
    by: (match, lead, phrase) => redactPhrase(match, lead, phrase, isEager),
  },
];

/** The index holds copies, where a wrong guess costs little. Other text may be the owner's only one, such as a lesson. */
export const PASSPHRASES = { index: rulesFor(true), outside: rulesFor(false) };
