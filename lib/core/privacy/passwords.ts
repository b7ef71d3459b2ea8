// A password has no fixed form, and no list of the programs that take one is complete. So each word is judged by its
// shape against its surroundings: the clearer they are, the less the word needs to look like one.
import { lineFinder } from './line-finder';
import { PASSWORD } from './named-values';
import { redactSurePlaces } from './password-places';
import { Shape, shapeOf } from './password-shape';
import { anyOf, type Destination, REACH, SECRET } from './rule';

const NEVER = Number.POSITIVE_INFINITY;

const either = (...patterns: RegExp[]) => new RegExp(anyOf(patterns), 'i');

const PASSWORD_WORD = either(PASSWORD, /\b(?:pw|pwd|passcode|pass(?= ?(?:[:=]|is\b))|identified by)\b/);
const LOGIN_WORD =
  /\b(?:log(?:ged)?[ -]?(?:in|on)(?:to)?|sign[ -]?in|cred(?:ential)?s|user(?:name)?|account|authenticate|admin|root|usuario|benutzer|anmelden|identifiants?|connecte\w*)\b|логин|账号|登录|ログイン|로그인|계정/i;
/** Unlike "user" or "admin", these are said mostly by someone who hands a login over. */
const HANDS_OVER =
  /\b(?:log ?in (?:with|as|using|is)|sign in (?:with|as|using)|creds|credentials(?::| are)|auth=?\()|^ to (?:log|sign) ?in\b/i;
/** Without one of these, a line needs no closer look on its way into the index. */
export const MAY_HOLD_PASSWORD = either(
  PASSWORD,
  LOGIN_WORD,
  /bearer|cookie|credential|token|secret|key|auth|_user|pass|pw|identified by|\bpin\b|otp|[aeyr] code\b/,
  /sudo|\| ?su\b|kinit|SecureString|@(?<=\/[^\s@/]{3,60}@)| as sys| -[Ua] /,
  /mnemonic|seed[ _-]?(?:phrase|words)|(?:recovery|backup)[ _-]?(?:phrase|words)|unseal|openssl |security import/,
  /http-basic|mc (?:alias|config) |vault (?:kv|encrypt)|vercel env/,
);
/** How each of those begins. Two letters outside ASCII stand for any two. */
const STARTS = `pass,contraseña,kennwort,mot d,senha,wachtwoord,hasło,lösenord,şifre,mật,密码,log,sign,cred,user,account,auth,
admin,root,usuario,benutzer,anmelden,identif,connecte,bearer,cookie,token,secret,key,_user,pw,pin,otp,a code,e code,y code,
r code,sudo,|su,| su,kinit,secur,@, as sys, -U , -a ,mnemonic,seed,recovery,backup,unseal,openssl,http,mc ,vault,vercel`;
export const linesThatMayHoldOne = lineFinder(MAY_HOLD_PASSWORD.source, STARTS.split(/,\n?/));

const LINKED =
  /(?:\b(?:to|is|was|be|now|as|use|try|it's|es|(?<=(?:contraseña|senha) )a|por|para|ist|auf|lautet|est|en|par|in|naar|op|na)|[:=→>：éè是为成はをに는은를을로]|на|это|—| -)\s{0,3}["'`“‘「*]{0,2}$/i;
const NAMED_JUST_BEFORE = new RegExp(`${PASSWORD_WORD.source}["']?[\\s,(|:]{0,3}["'\`“‘「]?$`, 'i');
const NAMED_JUST_AFTER = new RegExp(
  `^["'\`”’]? (?:is|as|for|ist|als|es|como|comme|est) (?:\\S{1,12} ){0,3}${PASSWORD_WORD.source}(?! [a-z])`,
  'i',
);
const KEY_JUST_BEFORE = /(?:token|secret|key|auth|pass|(?<=\w )login)["']?(?: is | to |[ =:,(]{1,3})["'`]?$/i;
const IN_QUERY = /[?&](?:\w*key|auth|sig|pass|pw)=$/i;
/** The second half of `admin / …`, `admin:…` or `admin and …`. */
const AFTER_NAME = /(?:^|[\s("'`：])[\w.@+\][-]{2,60}["'`]?(?: \/ | and |\/|(?<!login|user|name):)["'`]?$/;
const SENTENCE = /(?:(?![.?;] )[^\n]){0,70}$/;

function neededAmong(before: string, after: string, destination: Destination): number {
  const isOutside = destination === 'outside';
  const sentence = (SENTENCE.exec(before)?.[0] ?? '').replaceAll(SECRET, '');
  const isAboutLogin = LOGIN_WORD.test(sentence);
  if (after.startsWith('/') || (/[/\\]$/.test(before) && !AFTER_NAME.test(before))) return NEVER; // A part of a path.
  if (NAMED_JUST_BEFORE.test(sentence) || NAMED_JUST_AFTER.test(after) || IN_QUERY.test(before)) return Shape.weak;
  if (PASSWORD_WORD.test(sentence)) {
    if (LINKED.test(before) || AFTER_NAME.test(before)) return Shape.weak;
    if (isOutside) return Shape.strong;
  }
  if (HANDS_OVER.test(sentence) || HANDS_OVER.test(after.slice(0, 12)))
    return /(?:with|and|[,/:]) ?["'`]?$/.test(before) && !/in with $/.test(before) ? Shape.weak : Shape.strong;
  if (/ (?:-a|--auth) [\w.-]+:$/.test(before)) return Shape.weak;
  if (isAboutLogin && AFTER_NAME.test(before))
    return /(?: \/ |\b(?:admin|root)[:/])$/.test(before) ? Shape.weak : Shape.strong;
  if (KEY_JUST_BEFORE.test(sentence)) return Shape.strong;
  return Shape.unmistakable;
}

/** A run of what passwords are made of, with a digit or symbol in it. */
const WORD = /(?<![\wÀ-ɏ!@#$%^&*+.~-])(?=[A-Za-zÀ-ɏ_.+~-]{0,60}[\d!@#$%^&])[\wÀ-ɏ!@#$%^&*+.~-]{6,100}/g;
/** What ends a sentence or emphasis, the host in `name/word@host`, and the next parameter of a query. */
const TAIL = /\.+$|\*\*$|@[\w-]+\.[a-z][\w.-]*$/;

export function redactPasswords(line: string, destination: Destination): string {
  const text = redactSurePlaces(line);
  if (!/[\d!@#$%^&]/.test(text)) return text;
  return text.replace(WORD, (written: string, at: number) => {
    const isParameter = text[at + written.length] === '=';
    const word = isParameter ? written.replace(/(?:^|&)[^&]*$/, '') : written.replace(TAIL, '');
    const shape = shapeOf(word);
    if (shape < Shape.weak) return written;
    const end = at + word.length;
    const needed = neededAmong(text.slice(Math.max(0, at - REACH), at), text.slice(end, end + REACH), destination);
    // Words joined by dashes are a name, unless the sentence calls them the password.
    const isName = shape === Shape.weak && /^[a-z\d]+(?:[-_.][a-z\d]+)+$/i.test(word) && destination === 'index';
    return shape >= needed && !isName ? SECRET + written.slice(word.length) : written;
  });
}
