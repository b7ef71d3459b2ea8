/** The agent runs these whatever it was asked, so they say nothing about the request and belong in no skill. */
const LOOKING_AROUND =
  /^(?:cd|ls|ll|cat|pwd|echo|head|tail|less|grep|rg|ag|find|fd|wc|which|type|tree|sed|awk|jq|sort|stat|file|diff|sleep|true|test|mkdir|touch|export|env|printf|date|ps|du|df|git (?:status|diff|log|show|blame|grep|ls-files|rev-parse|remote|branch$)|gh \w+ (?:view|list|diff|status))(?![\w-])/;
/** Checks and saving follow all kinds of work. They are steps of a skill, but do not tell two requests apart. */
const ROUTINE_WORK =
  /^git (?:add|commit|push)|\b(?:test|tests|pytest|vitest|jest|lint|eslint|tsc|typecheck|check|build|fmt|format|install)\b/;
const MAX_WORDS = 4;

/** The simple commands of a shell line, without redirections and what their output is piped to. */
export function simpleCommands(line: string): string[] {
  const [first = ''] = line.replace(/"\$\(cat <<[\s\S]*/, '"<message>"').split('\n');
  const parts = first.match(/(?:"[^"]*"|'[^']*'|[^&;|]|(?<=>)&|\|(?!\|)[^&;]*)+/g) ?? [];
  return parts
    .map((part) => part.replace(/\s+(?:2>&1|2>\/dev\/null|\|\s*(?:head|tail|grep|cat|tee)\b).*$/, '').trim())
    .filter((command) => command && !LOOKING_AROUND.test(command));
}

/** A command without its flags and the arguments that vary: `gh pr create`, `./scripts/deploy.sh staging`. */
export function commandKey(command: string): string {
  const [program = '', ...rest] = command.replace(/^(?:\w+=\S*\s+)+/, '').split(/\s+/);
  const end = rest.findIndex((word) => !/^(?:[a-z][a-z:_-]*|[\w./-]+\.(?:sh|py|mjs))$/.test(word));
  return [program, ...(end < 0 ? rest : rest.slice(0, end))].slice(0, MAX_WORDS).join(' ');
}

/** The keys of the commands in a shell line that are particular to a request. */
export function tellingKeys(line: string): string[] {
  if (LOOKING_AROUND.test(line) && !/[&;]/.test(line)) return [];
  return simpleCommands(line)
    .map(commandKey)
    .filter((key) => !ROUTINE_WORK.test(key));
}
