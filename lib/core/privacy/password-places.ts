// Places where a password is expected, such as after `-p`. What stands there is masked whole.
import { lineFinder } from './line-finder';
import { DESCRIBING } from './passphrases';
import { Shape, shapeOf } from './password-shape';
import { type Destination, REACH, SECRET } from './rule';

export const ARGUMENT = /“[^”\n]{1,200}”|"[^"\n]{1,200}"|'[^'\n]{1,200}'|(?!-)[^\s"'`]{1,200}/.source;
const FLAG = / (-[\w-]{0,30}(?:pass(?:wd|word|phrase)?|pw|pwd)[ =]|-[pPwWakN] ?|-hp|\/[pP](?:ass(?:word)?)?:)/;
const USER = /(?:-[uUD]|--?user(?:name)?|--login)[ =]?(?:"[^"]*"|'[^']*'|\S+)/.source;
const OTHER_FLAGS = /(?: +--?[\w-]+(?:[ =][^\s-]\S*)?){0,4} +/.source;
const FOLLOWS_USER = new RegExp(` ${USER}${OTHER_FLAGS}$`);
const PRECEDES_USER = new RegExp(`^${OTHER_FLAGS}${USER}`);
/** Programs whose short flags are known to take something else. One that is missing here only costs a mask. */
const HARMLESS =
  /(?:^|[\s(/"'`])(?:mkdir|cp|rsync|ls|tsc|git|gh|cargo|npx|nx|pytest|grep|rg|journalctl|ps|lsof|tee|find|uname|diff|tmux|compose|run|exec|build|mysql\w*|psql|ssh|pgrep|mvn|gradlew?)\s(?:(?!login)[^\n])*$/;
const HARMLESS_BESIDE_USER = /(?:journalctl|mysql\w*|psql|ps|lsof|git|diff|docker (?:run|exec)) [^\n]*$/;
/** Archives and key files have a password and no user, so only the program tells. */
const LOCKS_A_FILE = /\b(?:(?:un)?zip .*-P ?|(?:7z[az]?|(?:un)?rar) .*-h?p|ssh-keygen .*-[NP] )$/;

function neededAfterFlag(flag: string, before: string, after: string, destination: Destination): number {
  if (/pass|pw/i.test(flag))
    return /-no-|bypass|ask|prompt|-[a-z]+-pass |^--pass $/.test(flag) ? Shape.weak : Shape.plain;
  const command = before.slice(before.search(/[^;|&\n]*$/));
  if (LOCKS_A_FILE.test(command + flag)) return Shape.technical;
  if (flag.startsWith('-N')) return Shape.unmistakable;
  const isBesideUser = FOLLOWS_USER.test(command) || PRECEDES_USER.test(after);
  if (isBesideUser && /^-[pPw] $/.test(flag) && !HARMLESS_BESIDE_USER.test(command)) return Shape.plain;
  if (HARMLESS.test(command)) return isBesideUser ? Shape.strong : Shape.unmistakable;
  // Letters straight after a flag may be more flags.
  return flag.endsWith(' ') && (destination === 'outside' || isBesideUser) ? Shape.weak : Shape.strong;
}

export function maskArgument(written: string, needed: number): string {
  const quote = /^(?:["']|“.*”$)/.test(written) ? written.charAt(0) : '';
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
  /sudo(?: -\w+){0,3} -\w{0,3}S|su\b|\w{0,8}passwd|kinit|[^\n|;&]{0,100}(?:--pass[\w-]{0,10}-(?:stdin|fd)| login\b| secrets? (?:set|put|create|versions add)\b|vercel env add)/;
const DESCRIBES = `(?:[a-z]{1,4}|${DESCRIBING})(?![\\w!@#$%^&*=-])`;
/** Secrets that are all digits. */
const DIGITS_NAME =
  /pin(?: code| number)?|passcode|otp|(?:2fa|mfa|verification|security|recovery|one-time|unlock|door) code/.source;
const DIGITS = /(?:\d{4,10}|\d{3}[ -]\d{3})(?![\w-]|\.\d)/.source;
/** Places that hold nothing but a password. */
const SURE_PLACES = [
  `((?:echo|printf)(?: -[ne]| ["']%s(?:\\\\n)?["'])? )(${ARGUMENT})(?= ?\\| ?(?:sudo )?(?:${READS_ONE.source}))`,
  `((?:sudo -S|passwd|--password-stdin|--with-token| secrets? (?:set|put|create))[^\\n<]{0,100}<<< ?)(${ARGUMENT})`,
  `(\\bidentified (?:with \\w{1,40} )?by (?=["'])|\\b(?:with|login|encrypted|set|user \\S{1,60}) password (?=')|ConvertTo-SecureString (?:-String )?|\\brequirepass |\\blogin \\S{1,60} password (?=\\S+$)| -pass(?:in|out)? pass:)(${ARGUMENT})`,
  `((?:log ?in|sign in|cred(?:ential)?s):? (?:\\w{2,5} )?(?:admin|root) ?[/:] ?)(${ARGUMENT})`,
  `((?:_pw=|\\b(?:mysqladmin|nmcli) [^\\n]{0,100}? password ))(${ARGUMENT})`,
  `((?:\\b(?:sqlplus|sqlldr|(?:exp|imp)(?:dp)?|rman target|conn(?:ect)?) (?:-\\w+ ){0,3}(?:userid=)?|:thin:)\\w{2,30}/)([^\\s@/]{3,60})(?=@| as sys)`,
  `((?<![\\w/.@-])\\w{2,30}/)([^\\s@/]{3,60})(?=@(?://|[\\w.-]{1,99}:\\d{4}))`,
  `(\\b(?:${DIGITS_NAME})(?: (?:for|of|on)(?: [\\w'-]{1,20}){1,3})?(?: is(?: now)?:?|'s| ?[:=]) ?|\\b(?:change|set|reset|my|enter) (?:\\w{1,20} ){0,2}(?<!gpio )(?:${DIGITS_NAME}) (?:to )?)(${DIGITS})`,
  `(\\b(?:(?:change|set|reset|update) (?:[\\w']{1,20} ){0,3}password (?:(?:for|of) \\S{1,30} )?to|password(?: is|'s)(?: now)?) (?!${DESCRIBES}))(${ARGUMENT})(?=$|(?<=[,.;]) |[,.;]| (?:and|then)\\b)`,
].map((source) => new RegExp(source, 'gim'));

const MAY_BE_SURE =
  /(?:echo|printf) [^|]{1,220}\||pass[wcio ]|<<<|identified|SecureString|(?:admin|root) ?[/:]|_pw|\bpin\b|otp|[aeyr] code\b|@| as sys/i;

const linesThatMayBeSure = lineFinder(
  MAY_BE_SURE.source,
  'echo,printf,pass,<<<,identified,Secure,admin,root,_pw,pin,otp,a code,e code,y code,r code,@, as sys'.split(','),
);

export function redactSurePlaces(line: string): string {
  return (linesThatMayBeSure(line).length > 0 ? SURE_PLACES : []).reduce(
    (result, place) =>
      result.replace(place, (_, lead: string, written: string) => lead + maskArgument(written, Shape.technical)),
    line,
  );
}
