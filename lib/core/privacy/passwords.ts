// A password has no fixed form, and no list of the programs that take one is complete. So each word is judged by its
// shape against its surroundings: the clearer they are, the less the word needs to look like one.
import { PASSWORD } from './named-values';
import { Shape, shapeOf } from './password-shape';
import { anyOf, SECRET } from './rule';

/** What leaves the index may be published, so there a doubt counts against the word. */
export type Destination = 'index' | 'outside';

const NEVER = Number.POSITIVE_INFINITY;
/** How far the surroundings reach. Being bounded keeps the whole linear. */
const REACH = 120;

const either = (...patterns: RegExp[]) => new RegExp(anyOf(patterns), 'i');

// ---- Arguments of commands, which are masked whole ----

const ARGUMENT = /"[^"\n]{1,200}"|'[^'\n]{1,200}'|(?!-)[^\s"'`]{1,200}/.source;
const FLAG = / (-[\w-]{0,30}(?:pass|passwd|password|pw|pwd)[ =]|-[pPwWak] ?|\/[pP](?:ass(?:word)?)?:)/;
const USER = /(?:-[uUD]|--?user(?:name)?|--login)[ =]?(?:"[^"]*"|'[^']*'|\S+)/.source;
const OTHER_FLAGS = /(?: +--?[\w-]+(?:[ =][^\s-]\S*)?){0,4} +/.source;
const FOLLOWS_USER = new RegExp(` ${USER}${OTHER_FLAGS}$`);
const PRECEDES_USER = new RegExp(`^${OTHER_FLAGS}${USER}`);
/** Programs whose short flags are known to take something else. One that is missing here only costs a mask. */
const HARMLESS =
  /(?:^|[\s(/"'`])(?:mkdir|cp|rsync|ls|tsc|git|gh|cargo|npx|nx|pytest|grep|rg|journalctl|ps|lsof|tee|find|uname|diff|tmux|compose|run|exec|build|mysql\w*|psql|ssh|pgrep)\s(?:(?!login)[^\n])*$/;
const HARMLESS_BESIDE_USER = /(?:journalctl|mysql\w*|psql|ps|lsof|git|diff|docker (?:run|exec)) [^\n]*$/;

function neededAfterFlag(flag: string, before: string, after: string, destination: Destination): number {
  if (/pass|pw/i.test(flag))
    return /-no-|bypass|ask|prompt|-[a-z]+-pass |^--pass $/.test(flag) ? Shape.weak : Shape.plain;
  const command = before.slice(before.search(/[^;|&\n]*$/));
  const isBesideUser = FOLLOWS_USER.test(command) || PRECEDES_USER.test(after);
  if (isBesideUser && /^-[pPw] $/.test(flag) && !HARMLESS_BESIDE_USER.test(command)) return Shape.plain;
  if (HARMLESS.test(command)) return isBesideUser ? Shape.strong : Shape.unmistakable;
  // Letters straight after a flag may be more flags.
  return flag.endsWith(' ') && (destination === 'outside' || isBesideUser) ? Shape.weak : Shape.strong;
}

function maskArgument(written: string, needed: number): string {
  const quote = /^["']/.test(written) ? written.charAt(0) : '';
  const value = quote ? written.slice(1, -1) : written.replace(/[,;.)]+$/, '');
  // Only a password is sure enough of its place to have spaces in it.
  const shape = needed > Shape.plain && /\s/.test(value) ? Shape.pointer : shapeOf(value);
  return value !== '' && shape >= needed ? quote + SECRET + written.slice(quote.length + value.length) : written;
}

const FLAG_VALUE = new RegExp(`${FLAG.source}(${ARGUMENT})`, 'g');

export function redactFlagValues(text: string, destination: Destination): string {
  return text.replace(FLAG_VALUE, (match: string, flag: string, written: string, at: number) => {
    const end = at + match.length;
    const [before, after] = [text.slice(Math.max(0, at - REACH), at + 1), text.slice(end, end + REACH)];
    return ` ${flag}${maskArgument(written, neededAfterFlag(flag, before, after, destination))}`;
  });
}

const READS_ONE =
  /sudo(?: -\w+){0,3} -\w{0,3}S|su\b|\w{0,8}passwd|kinit|[^\n|;&]{0,100}(?:--pass[\w-]{0,10}-(?:stdin|fd)| login\b)/;
/** Places that hold nothing but a password. */
const SURE_PLACES = [
  `((?:echo|printf)(?: -[ne]| ["']%s(?:\\\\n)?["'])? )(${ARGUMENT})(?= ?\\| ?(?:sudo )?(?:${READS_ONE.source}))`,
  `((?:sudo -S|passwd|--password-stdin)[^\\n<]{0,100}<<< ?)(${ARGUMENT})`,
  `(\\bidentified (?:with \\w{1,40} )?by (?=["'])|\\b(?:with|login|encrypted|set|user \\S{1,60}) password (?=')|ConvertTo-SecureString (?:-String )?|\\brequirepass |\\blogin \\S{1,60} password (?=\\S+$)| -pass(?:in|out)? pass:)(${ARGUMENT})`,
].map((source) => new RegExp(source, 'gim'));

const MAY_BE_SURE = /echo|printf|pass|<<<|identified|SecureString/i;

// ---- Words anywhere ----

const PASSWORD_WORD = either(PASSWORD, /\b(?:pw|pwd|passcode|pass(?= ?(?:[:=]|is\b))|identified by)\b/);
const LOGIN_WORD =
  /\b(?:log(?:ged)?[ -]?(?:in|on)(?:to)?|sign[ -]?in|cred(?:ential)?s|user(?:name)?|account|authenticate|admin|root|usuario|benutzer|anmelden|identifiants?|connecte\w*)\b|логин|账号|登录|ログイン|로그인|계정/i;
const KEY_WORD = /token|secret|key|auth|_user|pass/i;
/** Without one of these, a line needs no closer look on its way into the index. */
export const MAY_HOLD_PASSWORD = either(
  PASSWORD_WORD,
  LOGIN_WORD,
  KEY_WORD,
  /sudo|\| ?su\b|kinit|SecureString|\/\w{4,40}@\w| -U /,
);

const LINKED =
  /(?:\b(?:to|is|was|be|now|as|use|try|it's|es|a|por|para|ist|auf|lautet|est|en|par|in|naar|op|na)|[:=→>：éè是为成はをに는은를을로]|на|это|—| -)\s{0,3}["'`“‘「*]{0,2}$/i;
const NAMED_JUST_BEFORE = new RegExp(`${PASSWORD_WORD.source}["']?[\\s,(]{0,3}["'\`“‘「]?$`, 'i');
const NAMED_JUST_AFTER = new RegExp(
  `^["'\`”’]? (?:is|as|for|ist|als|es|como|comme|est) (?:\\S{1,12} ){0,3}${PASSWORD_WORD.source}(?! [a-z])`,
  'i',
);
const KEY_JUST_BEFORE = /(?:token|secret|key|auth|pass)["']?(?: is | to |[ =:,(]{1,3})["'`]?$/i;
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
  const text = (MAY_BE_SURE.test(line) ? SURE_PLACES : []).reduce(
    (result, place) =>
      result.replace(place, (_, lead: string, written: string) => lead + maskArgument(written, Shape.technical)),
    line,
  );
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
