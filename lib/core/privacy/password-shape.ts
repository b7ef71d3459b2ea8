// How much a word looks like a password, by itself. The less it does, the more its surroundings have to say.
import { anyOf } from './rule';

export const Shape = {
  /** A variable, placeholder, flag or path: what stands in a password's place and is none. */
  pointer: 0,
  /** A port, version, date, commit hash or file name. */
  technical: 1,
  /** `letmein` */
  plain: 2,
  /** `hunter2` */
  weak: 3,
  /** `Summer2024`, which could as well be an identifier. */
  strong: 4,
  /** `M0ngoPass`, `Summer2024!` */
  unmistakable: 5,
} as const;
export type Shape = (typeof Shape)[keyof typeof Shape];

const POINTER =
  /^(?:[-<{([]|\$[{(]|\$(?:[a-z_]+|[A-Z][A-Z\d_]*|\d|env:\w+)$|%\w+%$|\*{3}|[~.]{0,2}\/|\\$)|\[secret\]|%\{|^(?:with|and|the|to|for|is|in|or|flag|option)$/;
const TECHNICAL = new RegExp(
  anyOf([
    /^[^A-Za-z]*$|^v?\d+(?:\.[\dx]+)+|^\d{4}-\d\d|^\d[\d.]*[A-Za-z]{1,7}$/, // Numbers, versions, dates, units
    /^(?:#|0x)?[\da-f]{7,}(?:[-.^~][\da-f.^~-]*)?$|^(?:#|0x)[\dA-Fa-f]+$/, // Hashes, UUIDs, colours
    /@[v^~]?\d+(?:\.|$)|@(?:latest|next)$|@[\w-]+\.[a-z]|[\w*]\.[a-z][a-z\d]{0,4}(?:#L\d.*)?$/, // Packages, hosts, files
    /^[A-Z]{1,10}-?\d{1,5}$|^[\w.-]*#\d+$|^[\w.-]+(?:[/:][\w.-]+)+\/?$|:\/\//, // Tickets, error codes, paths, images
  ]),
);
/** Digits that belong to a name which programmers use. */
const TERM =
  /(?:sha|md|aes|rsa|utf|base|argon|pbkdf|o?auth|http|ipv|tls|u?int|float|[bf][fp]|python|node|es|win|arm|amd|ed|[her]s|ec|mp|web|gpt|llama|qwen|sqlite|vec|[xh])-?(?:[1-5]|8|16|32|64|86|128|25[56]|26[45]|384|5(?:09|12)|25519)(?!\d)(?:mb4|id|sum)?(?![a-z])|auth0|i18n|l10n|a11y|k8s|e2e|[bp]2[bcp]/gi;
/** Those that letter case sets off from the rest of an identifier. */
const SHORT_TERM = /(?:(?:V|(?<![A-Za-z])v)\d{1,2}|4j|[123][dD](?=[A-Z])|S3|(?<![A-Za-z])s3)(?![\da-z])/g;
/** As in `6-digit` or `step-2`. */
const COUNTED = /^\d{1,3}-[a-z-]+$|^[a-z-]+[-+]\d{1,2}$|&&/;
/** A digit in place of a letter. */
const LEET = /[A-Za-z][013457]{1,2}[a-z]{2}|[A-Z][a-z]*[013457][a-z](?![a-z])[A-Z]/;
/** Letters and digits take turns, as in a token. */
const SCRAMBLED = /[A-Za-z]\d+[A-Za-z]+\d|\d[A-Za-z]+\d+[A-Za-z]/;
const SAYS_SO = /p[a4@][s5$]{2}(?:w|$|[^a-z])|s[e3]cr[e3]t|adm[i1]n|qwerty|letmein|changeme|welcome/i;
/** Not the `$` of a variable, the `%` of an escape or format, or the `*` of a glob. */
const SYMBOL = /[A-Za-z\d](?:[!#&^]|@\w)|[a-z\d]\$(?![A-Z_{(\d])|[A-Za-z\d]%(?![\dA-F]{2}|\W|[A-Za-z](?![a-z]))|\d\*$/;

export function shapeOf(word: string): Shape {
  if (POINTER.test(word)) return Shape.pointer;
  if (word.length > 100 || (TECHNICAL.test(word) && !/^[A-Z][a-z]+(?:@123|[@#]\d{4})$/.test(word)))
    return Shape.technical;
  if (word.length < 6) return Shape.plain;
  const rest = word.replace(TERM, '').replace(SHORT_TERM, '');
  if (COUNTED.test(word)) return Shape.plain;
  const hasSymbol = SYMBOL.test(word.replace(/(?<!\d)!+$/, ''));
  const hasBothCases = /[A-Z]/.test(word) && /[a-z]/.test(word);
  if (!/\d/.test(rest)) return hasSymbol ? (SAYS_SO.test(word) ? Shape.unmistakable : Shape.weak) : Shape.plain;
  if (hasSymbol || word.endsWith('!')) return hasBothCases || SAYS_SO.test(word) ? Shape.unmistakable : Shape.strong;
  // Words joined by dashes, dots or underscores name a branch, a model or a variable.
  const isJoined = /[A-Za-z\d][-_.][A-Za-z\d]/.test(word);
  if (isJoined) return hasBothCases && (LEET.test(rest) || SCRAMBLED.test(rest)) ? Shape.strong : Shape.weak;
  if ((hasBothCases && LEET.test(rest)) || SAYS_SO.test(word)) return Shape.unmistakable;
  return hasBothCases || LEET.test(rest) ? Shape.strong : Shape.weak;
}
