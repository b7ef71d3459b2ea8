import { anyOf, applyRules, type Rule } from './rule';

/** A login such as `git@github.com`, or an image such as `logo@2x.png`. */
const NOT_AN_ADDRESS = /^git@|@\dx\./;

const EMAILS: Rule[] = [
  {
    pattern: /(?<![\p{sc=Latin}\w.%+-])[\p{sc=Latin}\w.%+-]{1,100}@(?:[\p{sc=Latin}\d-]{1,63}\.){1,6}[A-Za-z]{2,24}/gu,
    by: (match) => (NOT_AN_ADDRESS.test(match) ? match : '[email]'),
  },
];

const ID_NUMBERS = [
  /\d{3}-\d\d-\d{4}/, // United States
  /[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]/, // United Kingdom
  /(?:\d{8}|[XYZ]\d{7})-?[A-Z]/, // Spain
  /\d{3}\.\d{3}\.\d{3}-\d\d/, // Brazil
  /\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]/, // China
  /\d\d[01]\d[0-3]\d-[1-8]\d{6}/, // Korea
  /\d{4} \d{4} \d{4}(?! \d)/, // India, Japan
  /[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?/, // IBAN
];

const PHONE_NUMBERS = [
  /\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){7,12}/,
  /(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}-)\d{3}[ -]\d{4}/,
  /\d{3}\.\d{3}\.\d{4}|[2-9]\d\d \d{3} \d{4}/,
  /0[1-9]\d{0,3}[ -]\d{3,4}[ -]?\d{3,4}/,
  /0[1-9](?:[ .]\d\d){4}/,
  /1[3-9]\d[ -]?\d{4}[ -]?\d{4}/,
  /\(0?\d{2,4}\) ?\d{3,5}[ -]\d{4}/,
];

/** Not a part of a longer number, word, version or path. */
const alone = (source: string) => new RegExp(`(?<![\\w/-]|\\d\\.)${source}(?![\\w]|[.-]\\d)`, 'g');

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, place) => total + (place % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit),
    0,
  );
  return sum % 10 === 0;
}

const NUMBERS: Rule[] = [
  { pattern: alone(/[2-6]\d{3}(?:[ -]?\d){10,12}/.source), by: (match) => (passesLuhn(match) ? '[id]' : match) },
  { pattern: alone(anyOf(ID_NUMBERS)), by: '[id]' },
  { pattern: alone(anyOf(PHONE_NUMBERS)), by: '[phone]' },
  {
    pattern:
      /((?:\b(?:phone|tel|mobile|cell|whatsapp|(?:call|text|ring|reach) (?:me|him|her|them|us|[a-z]{2,20}(?= (?:at|on) ))|(?:my|his|her) number|teléfono|móvil)\b|电话|電話|전화)[^\d\n]{0,15}?)\(?\d(?:[ ().-]{0,2}\d){6,14}/gi,
    by: '$1[phone]',
  },
  {
    pattern:
      /(\b(?:passport|ssn|social security|national id|tax id|id number|driver'?s licen[cs]e|account number|id card|(?:employee|customer|patient|student|member) (?:id|number))\b[^\d\n]{0,15}?)[A-Z]{0,2}\d(?:[ -]?\d){5,20}[A-Z]?/gi,
    by: '$1[id]',
  },
];

const HOME_PATHS: Rule[] = [
  {
    pattern:
      /(?:\b[A-Za-z]:|\/mnt\/[a-z]|\/[a-z](?=\/\/?U))[\\/]{1,2}[Uu]sers[\\/]{1,2}(?:[\p{L}.-]{1,30} [\p{L}.-]{1,30}(?=[\\/])|[\p{L}\w.-]+)/gu,
    by: '~',
  },
  {
    // It may follow an escape such as `\n`, or a compiler's flag such as `-I`.
    pattern:
      /(?:\/var)?\/(?:home|Users)\/(?<=(?:^|[^\w.~\]-]|\\[nt]| -[A-Z])(?:\/var)?\/\w{4,5}\/)(?:\p{Lu}\p{Ll}{1,20} \p{Lu}\p{Ll}{1,20}(?=\/)|[\p{L}\w-]+(?:\.[\p{L}\w-]+){0,3})/gu,
    by: '~',
  },
  { pattern: /\\\\wsl[\w$.]{1,10}\\[\w.-]{1,40}\\home\\[\w.-]+/g, by: '~' },
  // Harnesses name folders after a path, with dashes for its slashes.
  { pattern: /\/-(?:home|Users)-\w+/g, by: '/~' },
];

/** Emails, phone and id numbers, and anyone's home folder. */
export function redactPersonal(text: string): string {
  let result = text;
  if (result.includes('@')) result = applyRules(result, EMAILS);
  if (/\d\d[\d ().-]{3}\d/.test(result)) result = applyRules(result, NUMBERS);
  if (/[Uu]sers[\\/-]|home[\\/-]/.test(result)) result = applyRules(result, HOME_PATHS);
  return result;
}
