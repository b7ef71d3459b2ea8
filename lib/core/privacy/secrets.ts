import { ASSIGNED_VALUE, HINTED_VALUE } from './named-values';
import { PASSPHRASES } from './passphrases';
import { redactFlagValues } from './password-places';
import { Shape, shapeOf } from './password-shape';
import { linesThatMayHoldOne, redactPasswords } from './passwords';
import { anyOf, applyRules, type Destination, type Rule, SECRET } from './rule';
import { argumentRulesFor } from './secret-arguments';
import { hasLongToken, isNoise } from './tokens';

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
  /(?:SK|key-|dapi)[\da-f]{32}\b|[\da-f]{32}-us\d+/,
];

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
  { pattern: /( (?:-u|--user) ["']?[^\s:]{1,100}:)(?!\d+\s|\$|\/\/)[^\s"']+/g, by: `$1${SECRET}` },
  {
    pattern:
      /((?:mysql\w{0,5} [^\n]{0,200}?-p|sshpass (?:(?!\b(?:ssh|scp|sftp|rsync) )[^\n]){0,200}?-p |docker login [^\n]{0,200}?-p |redis-cli [^\n]{0,200}?-a ))(?!["']?\$)(?:'[^'\n]{1,200}'|"[^"\n]{1,200}"|\S+)/g,
    by: `$1${SECRET}`,
  },
  { pattern: /( --(?!no-|ask-)[a-z-]{0,30}(?:password|secret|token|api-key) )(?![-$<])[^\s]{4,}/g, by: `$1${SECRET}` },
];

/** Not inside a word, though it may follow an escape such as `\n` or `%3D`. */
const TOKEN_START = /(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})/;
const TOKENS: Rule[] = [
  { pattern: new RegExp(TOKEN_START.source + anyOf(VENDOR_TOKENS), 'g'), by: SECRET },
  // A key of no known vendor. A link's path follows a dot, and is left alone.
  { pattern: /(?<![\w+/.-])[\w+/-]{32,}={0,2}/g, by: (run) => (isNoise(run) ? SECRET : run) },
];

/** This and the next may go on in another line, which the others never do. */
const AUTHORIZATION: Rule = {
  pattern:
    /\b(authorization["']?:\s{0,3}["']?(?:bearer|basic|token) |bearer (?=[\w.~+/-]{0,40}\d|[\w.~+/-]{24}))[\w.~+/=-]{8,}/gi,
  by: `$1${SECRET}`,
};
const ON_NEXT_LINE: Rule = {
  pattern: /(password:[ \t]{0,3}\r?\n\s{0,4})(\S{6,100})$/gim,
  by: (match, lead, word) => (shapeOf(word) >= Shape.weak ? lead + SECRET : match),
};
const NAMED: Rule[] = [
  { pattern: /\b(cookie: )[\w-]{1,60}=[^\n"']{8,}/gi, by: `$1${SECRET}` },
  // In lower case it may be a verb, or a chip's pin.
  { pattern: /(?<!GPIO )\bPIN \d{4,10}\b/g, by: `PIN ${SECRET}` },
  ASSIGNED_VALUE,
  HINTED_VALUE,
];

function redactLine(line: string, destination: Destination): string {
  const text = redactPasswords(applyRules(line, NAMED), destination);
  return /pass|phrase|mnemonic|words/i.test(text) ? applyRules(text, PASSPHRASES[destination]) : text;
}

/** Applies the slow rules to just the lines that need them. */
function redactNamed(whole: string, destination: Destination): string {
  let lines = linesThatMayHoldOne(whole);
  if (lines.length === 0 && destination === 'index') return whole;
  const cues = lines.map((span) => whole.slice(...span)).join('');
  let text = whole;
  if (/authorization|bearer|password:/i.test(cues)) text = applyRules(text, [AUTHORIZATION, ON_NEXT_LINE]);
  text = applyRules(text, argumentRulesFor(cues));
  if (text !== whole) lines = linesThatMayHoldOne(text);
  // What leaves the index may hold a password in any line.
  const others = (part: string) =>
    destination === 'index' ? part : part.replace(/[^\n]+\n?/g, (line) => redactPasswords(line, destination));
  let result = '';
  let done = 0;
  for (const [start, end] of lines) {
    const line = text.slice(start, end);
    const redacted = redactLine(line, destination);
    if (redacted === line && destination === 'index') continue;
    result += others(text.slice(done, start)) + redacted;
    done = end;
  }
  return result + others(text.slice(done));
}

/** Also says whether the text had a run of characters that could be a token, which takes a scan to find out. */
export function scanForSecrets(text: string, destination: Destination): { redacted: string; hadLongToken: boolean } {
  let result = text;
  if (result.includes('PRIVATE KEY')) result = applyRules(result, KEY_BLOCKS);
  if (result.includes('://')) result = applyRules(result, URLS);
  if (/ (?:-|\/[pP])/.test(result)) result = redactFlagValues(applyRules(result, COMMAND_LINES), destination);
  const hadLongToken = hasLongToken(result);
  return { redacted: redactNamed(hadLongToken ? applyRules(result, TOKENS) : result, destination), hadLongToken };
}

export function redactSecrets(text: string, destination: Destination = 'outside'): string {
  return scanForSecrets(text, destination).redacted;
}
