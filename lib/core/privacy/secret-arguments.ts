// Well-known commands that take a secret with nothing but its place to mark it, so that any word there is one.
import { DESCRIBING, JOINING, SMALL_WORD } from './passphrases';
import { ARGUMENT, maskArgument } from './password-places';
import { Shape } from './password-shape';
import { anyOf, type Rule } from './rule';

const GAP = /(?: {1,8}(?:\\\r?\n[ \t]{0,16})?)/.source;
const WORD = /(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s"'`|;&<>]{1,200})/.source;
const FLAG = /--?\w[\w-]{0,40}(?:=[^\s"']{1,200}| \d{1,5})?/.source;
const BARE = /(?![-"'])[^\s"'`|;&<>]{1,200}/.source;
const VALUE = `(?:(?=["'“])(?:${ARGUMENT})|${BARE})`;
/** In prose, a command's name is followed by the rest of the sentence. */
const LAST = `(?!(?:${SMALL_WORD}|commands?|\\*|\\w+=\\S*)(?![^\\s,.\`]))(?=${VALUE}(?: *(?:$|[\\r|;&>#\`"']|\\d>)| (?:[-/]|(?:${JOINING})\\b)))`;
const NO_REMARK = `(?!(?:${DESCRIBING})(?![^\\s,.\`]))`;

/** In a form, `…` is any arguments, `_` is one with the flags around it, and `$` says that the secret comes last. */
function sourceOf(form: string): string {
  const parts: Record<string, string> = {
    ' …': `(?:${GAP}${WORD}){0,16}?`,
    ' _': `(?:${GAP}${FLAG}){0,6}${GAP}(?!-)${WORD}`,
    // "vault login failed" has no argument that shows it to be a command.
    ' $': `(?:${GAP}${FLAG}){0,6}${GAP}${form.includes(' _ $') ? '' : NO_REMARK}${LAST}`,
    ' ': GAP,
  };
  return form.replace(/ […_$]?/g, (part) => parts[part] ?? part);
}

/** A command's name, and what stands between that and the secret. */
const FORMS: [RegExp, string][] = [
  [/htpasswd/, '(?=(?: -\\w+| \\d+){0,4} -[a-zA-Z]{0,4}b)(?: _)? _ $'],
  [/mosquitto_passwd/, '(?: -c)? -b _ _ $'],
  [/sshpass/, '(?: -v)? -p(?: )?'],
  [/(?:redis|valkey|keydb)-cli/, '(?: --?[\\w-]+(?: [^\\s-]\\S*)??){0,8} (?:AUTH|auth)(?: _)? $'],
  [/\d{4}> (?:AUTH|auth)/, '(?: _)? $'],
  [/vault (?:login|operator unseal)|ansible-vault encrypt_string|(?:add-|ngrok )authtoken/, ' $'],
  [/gh secret set/, ' … (?:--body=|(?:--body|-b) )'],
  [/rabbitmqctl/, ' … (?:add_user|change_password|authenticate_user) _ $'],
  [/openssl passwd/, '(?: -\\w+)??(?: -salt _)?(?!(?: -\\w+)? -(?:in|salt)\\b) $'],
  [/openssl (?:enc|aes)/, '[\\w-]* … -k '],
  [/security (?:unlock|create)-keychain/, ' … -p '],
  [/security add-\w+-password/, ' … -w '],
  [/security import/, ' … -P '],
  [/smbclient|rpcclient/, ' … (?:-U |--user=)[\\w.\\\\/@-]{1,60}%'],
  [/config(?:ure)? set/, ' [^\\s=]{0,100}(?:secret_access_key|[tT]oken|_auth|[pP]assword) $'],
  [/config pypi-token\.\w+/, ' $'],
  [/config http-basic\.[\w.-]+|user-secrets set|wpa_passphrase/, ' _ $'],
  [/net user/, '(?=[^\\n]{0,200} /(?:add|domain)) _ $'],
  [/--secret-string/, '(?:=| )(?!file://)'],
  [/keyvault secret set|--type SecureString/, ' … --value(?:=| )'],
  [/pulumi config set/, '(?=[^\\n|;&]{0,300}--secret) _ $'],
  [/mc (?:alias set|config host add)/, ' _ _ _ $'],
];
/** These take any number of `name=secret`. */
const TAKES_PAIRS = /(?:create secret generic|(?:fly(?:ctl)?|supabase) secrets set|vault kv (?:put|patch))/;
const PAIR = new RegExp(`((?:\\s|--from-literal=)["']?\\w[\\w.-]{0,60}=)(?!@)(${VALUE})`, 'g');

const masked = (_: string, lead: string, written: string) => lead + maskArgument(written, Shape.technical);

const RULES = [
  ...FORMS.map(([name, form]) => ({
    name,
    pattern: new RegExp(`((?<![a-zA-Z])(?:${name.source})${sourceOf(form)})(${VALUE})`, 'gm'),
    by: masked,
  })),
  {
    name: TAKES_PAIRS,
    pattern: new RegExp(`\\b${TAKES_PAIRS.source}(?:${GAP}(?:[\\w.=-]{1,80}=(?=["']))?${WORD}){1,24}`, 'g'),
    by: (command: string) => command.replace(PAIR, masked),
  },
];
const ANY_NAME = new RegExp(anyOf(RULES.map(({ name }) => name)));

/** The rules for the commands that these lines name. The others are never compiled. */
export function argumentRulesFor(lines: string): Rule[] {
  return ANY_NAME.test(lines) ? RULES.filter(({ name }) => name.test(lines)) : [];
}
