import { anyOf, applyRules, type Rule } from './rule';
import { hasLongToken } from './tokens';

export const SECRET = '[secret]';

const VENDOR_TOKENS = [
  /(?:gh[pousr]|github_pat)_\w{20,}|npm_[A-Za-z\d]{30,}/,
  /(?:hf|gsk|r8|shp(?:at|ca|pa|ss)|lin_api|do[por]_v1|sbp|ntn|whsec)_(?=\w{0,60}[A-Z\d])\w{20,}/,
  /[spr]k_(?:live|test)_\w{10,}/,
  /(?:sk|xai|pplx|glpat|gldt|pypi|GOCSPX)-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}/,
  /(?:ya29|hvs)\.[\w.-]{20,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/,
  /(?<![_-])eyJ[\w-]{8,4000}\.[\w-]{2,}(?:\.[\w-]*)?/,
  /\d{8,10}:AA[\w-]{30,}/,
  /AGE-SECRET-KEY-\w{20,}/,
];

const SECRET_NAME = anyOf([
  /pass(?:word|wd|phrase)|[_-]pass|pwd|secret|token|credentials?|contraseña|passwort|密码|パスワード|비밀번호/,
  /(?:api|access|secret|private|auth|account|signing|encryption|master|license)[_ -]?key|_key(?:_base)?|_auth/,
]);
const VALUE = /"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'`]{1,4000}/.source;
/** What stands where a secret could, but is code or a pointer to one. */
const NOT_A_VALUE =
  /^(?:[<{([=>]|\$[{(]|\$[a-z_]+$|\$[A-Z]+_|%\w+%|\*{3}|~\/|process\.env|os\.environ|(?:string|str|number|int|boolean|bool|any|null|nil|none|undefined|true|false|await|new)\b)/i;
const CODE = /^[a-z_]+(?:\.[a-z_]+)+[,;)]*$|^[a-z_.]+[([]/i;

function looksRandom(value: string): boolean {
  return value.length >= 6 && /\d|\w[!@#$%^&*+]|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(value);
}

/** `NAME=value` and quoted values are taken at their word. After a colon or "is", the value may well be prose. */
function redactAssigned(match: string, name: string, link: string, written: string): string {
  const quote = /^["']/.test(written) ? written.charAt(0) : '';
  const value = quote ? written.slice(1, -1) : written.replace(/[,;.)]{1,3}$/, '');
  if (value === '' || NOT_A_VALUE.test(value) || (!quote && CODE.test(value))) return match;
  const isPassword = /pass(?:word|wd|phrase)/i.test(name);
  const isStated = link === '=' || (quote !== '' && /[:=]/.test(link)) || (isPassword && /[:=]/.test(link));
  const isPlainKey = /^(?:_key|pwd|[_-]pass)$/.test(name);
  if (!looksRandom(value) && (!isStated || isPlainKey)) return match;
  return name + link + quote + SECRET + written.slice(quote.length + value.length);
}

const KEY_BLOCKS: Rule[] = [
  {
    // A key that was cut short has no last line.
    pattern:
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]|-(?!----)){0,20000}(?:-----END [A-Z ]{1,50}-----)?/g,
    by: SECRET,
  },
  { pattern: /(?<=^|\n)(?:[\w+/=]{1,80}\r?\n){1,100}-----END [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/g, by: SECRET },
];

const URLS: Rule[] = [
  { pattern: /:\/\/([^\s:/@]{0,100}):[^\s/]{1,300}@/g, by: `://$1:${SECRET}@` },
  { pattern: /:\/\/[\w-]{20,300}@/g, by: `://${SECRET}@` },
  { pattern: /(hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks)\/[\w/-]+/g, by: `$1/${SECRET}` },
  { pattern: /([?&](?:key|sig|signature|x-amz-signature|code|auth)=)[\w%+/=.~-]{12,}/gi, by: `$1${SECRET}` },
];

const COMMAND_LINES: Rule[] = [
  { pattern: /( (?:-u|--user) ["']?[^\s:]{1,100}:)(?!\d+\s|\$)[^\s"']+/g, by: `$1${SECRET}` },
  {
    pattern: /((?:mysql\w{0,5} [^\n]{0,200}?-p|(?:sshpass|docker login) [^\n]{0,200}?-p ))(?!\$)\S+/g,
    by: `$1${SECRET}`,
  },
  { pattern: /( --[a-z-]{0,30}(?:password|secret|token|api-key) )(?![-$<])[^\s]{4,}/g, by: `$1${SECRET}` },
];

/** Not inside a word, though it may follow an escape such as `\n` or `%3D`. */
const TOKEN_START = /(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})/;
const TOKENS: Rule[] = [{ pattern: new RegExp(TOKEN_START.source + anyOf(VENDOR_TOKENS), 'g'), by: SECRET }];

const NAMED: Rule[] = [
  {
    pattern:
      /\b(authorization["']?:\s{0,3}["']?(?:bearer|basic|token) |bearer (?=[\w.~+/-]{0,40}\d|[\w.~+/-]{24}))[\w.~+/=-]{8,}/gi,
    by: `$1${SECRET}`,
  },
  { pattern: /\b(cookie: )[\w-]{1,60}=[^\n"']{8,}/gi, by: `$1${SECRET}` },
  {
    pattern: new RegExp(
      `(${SECRET_NAME})(\\\\?["']?[ \\t]{0,3}(?::=|=>|[:=：])[ \\t]{0,3}\\\\?| (?:is|es|ist):? |[是は는])(${VALUE})`,
      'gi',
    ),
    by: redactAssigned,
  },
];

export function redactSecrets(text: string): string {
  let result = text;
  if (result.includes('PRIVATE KEY')) result = applyRules(result, KEY_BLOCKS);
  if (result.includes('://')) result = applyRules(result, URLS);
  if (result.includes(' -')) result = applyRules(result, COMMAND_LINES);
  if (hasLongToken(result)) result = applyRules(result, TOKENS);
  return applyRules(result, NAMED);
}
