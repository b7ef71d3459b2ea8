// A secret with no shape of its own is known by the name before it: `DB_PASSWORD=…`, "the token is …".
import { anyOf, type Rule, SECRET } from './rule';

export const PASSWORD =
  /pass(?:word|wd|phrase|wort)|contraseña|kennwort|mot de passe|senha|wachtwoord|hasło|lösenord|şifre|mật khẩu|парол[ья]|密[码碼]|口令|パスワード|비밀번호|비번/i;
const SECRET_NAME = anyOf([
  PASSWORD,
  /[_-]pass|pwd|secret|token|credentials?/,
  /(?:api|access|secret|private|auth|account|signing|encryption|master|license)[_ -]?key|_key(?:_base)?|_auth/,
]);
const LINK = anyOf([
  /\\?["']?\*{0,2}[ \t]{0,3}(?::=|=>|[:=：])(?:\*\* )?[ \t]{0,3}\\?/,
  / (?:is|es|ist):? |[是は는] ?/,
]);
const VALUE = /"[^"\n]{1,500}"|'[^'\n]{1,500}'|`[^`\s]{1,500}`|[^\s"'`]{1,4000}/.source;

/** What stands where a secret could, but is code or a pointer to one. */
const NOT_A_VALUE =
  /^(?:[<{([=>]|\$[{(]|\$[a-z_]+$|\$[A-Z]+_|%\w+%|\*{3}|~\/|process\.env|os\.environ|(?:string|str|number|int|boolean|bool|any|null|nil|none|undefined|true|false|await|new)(?![\w-]))/i;
const CODE = /^[a-z_]+(?:\.[a-z_]+)+[,;)]*$|^[a-z_.]+[([]/i;
const END_OF_CLAUSE = /[,;.)]{1,3}$/;

function looksRandom(value: string): boolean {
  return value.length >= 6 && /\d|\w[!@#$%^&*+]|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(value);
}

/** `NAME=value` and quoted values are taken at their word. After a colon or "is", the value may well be prose. */
function redactAssigned(match: string, name: string, link: string, written: string): string {
  const quote = /^["'`]/.test(written) ? written.charAt(0) : '';
  const value = quote ? written.slice(1, -1) : written.replace(END_OF_CLAUSE, '');
  if (value === '' || NOT_A_VALUE.test(value) || (!quote && CODE.test(value))) return match;
  const [isQuoted, isAssigned] = [quote !== '', /[:=]/.test(link)];
  const isStated = link === '=' || (PASSWORD.test(name) ? isQuoted || isAssigned : isQuoted && isAssigned);
  const isPlainKey = /^(?:_key|pwd|[_-]pass)$/.test(name);
  if (!looksRandom(value) && (!isStated || isPlainKey)) return match;
  return name + link + quote + SECRET + written.slice(quote.length + value.length);
}

export const ASSIGNED_VALUE: Rule = {
  pattern: new RegExp(`(${SECRET_NAME})(${LINK})(${VALUE})`, 'gi'),
  by: redactAssigned,
};

const HINT = anyOf([PASSWORD, /secret|token|authorization|key|\b(?:pass|pw)/]);
/** As in `TOKEN_PROD`, or "the password for staging". */
const QUALIFIER = /(?:_[a-z\d]{1,20}){1,3}| (?:for|of|to)(?: [\w.-]{1,30}){1,3}?(?=:| is )/.source;
const WORD_WITH_DIGIT = /(?=[^\s"'`<=:]{0,60}\d)[^\s"'`<=:]{7,300}/.source;
const FILE = /^[.~\w-]*\/[\w./-]*$|\.[a-z]{2,4}$/;

/** A password may be short. A key is long, with digits all through it. */
function redactHinted(match: string, lead: string, hint: string, written: string): string {
  const value = written.replace(END_OF_CLAUSE, '');
  if (!/[a-z]/i.test(value) || NOT_A_VALUE.test(value) || CODE.test(value) || FILE.test(value)) return match;
  const isPassword = PASSWORD.test(hint) || (/^p/i.test(hint) && /[:=]/.test(lead));
  const isKey = value.length >= 12 && (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3;
  return isPassword || isKey ? lead + SECRET + written.slice(value.length) : match;
}

/** A name that is often just a word, or stands further off, counts only before a value that mixes letters and digits. */
export const HINTED_VALUE: Rule = {
  pattern: new RegExp(`((${HINT})(?:${QUALIFIER})?(?:${LINK}|[ >])["'\`]?)(${WORD_WITH_DIGIT})`, 'gi'),
  needs: /\d/,
  by: redactHinted,
};
