import { CLIPPED } from '@/lib/base/shell/runs';
import type { Entry } from '@/lib/harness/store';

const MAX_PROMPT_CHARS = 100_000;
const MAX_DETAIL_CHARS = 2000;
const LONGEST_TOKEN = 300;
/** A changed line of such a file may be a bare secret, with nothing beside it for redaction to know it by. */
const HOLDS_SECRETS =
  /(?:secret|credential|passw|token)[^/\\]*$|[./\\](?:env|pem|key|tfvars|netrc|npmrc|pgpass)(?:[.\w-]*)$/i;

/** The start and the end of a text that is too long. A token on a cut goes whole, since half a secret matches no rule. */
function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit / 2);
  const tail = text.slice(-limit / 2);
  const cutToken = /^[!-~]*/;
  const headCut = cutToken.exec([...head.slice(-LONGEST_TOKEN)].reverse().join(''))?.[0].length ?? 0;
  const tailCut = cutToken.exec(tail.slice(0, LONGEST_TOKEN))?.[0].length ?? 0;
  // Joining makes a copy, where a slice would keep the whole text in memory.
  return [head.slice(0, head.length - headCut).trimEnd(), tail.slice(tailCut).trimStart()].join(CLIPPED);
}

/** The texts that an entry is stored with, within the limits: its text or subject, and its detail. */
export function textsOf(entry: Entry): { text: string; detail: string | null } {
  const short = (text: string) => clip(text, MAX_DETAIL_CHARS);
  switch (entry.type) {
    case 'prompt':
      return { text: clip(entry.text, MAX_PROMPT_CHARS), detail: null };
    case 'command':
      return { text: short(entry.command), detail: entry.failed && entry.output ? short(entry.output) : null };
    case 'edit':
      return { text: short(entry.path), detail: entry.change && !HOLDS_SECRETS.test(entry.path) ? entry.change : null };
    case 'denial':
      return { text: short(entry.call ? `${entry.tool} ${entry.call}` : entry.tool), detail: short(entry.reason) };
    case 'skill':
      return { text: short(entry.name), detail: null };
    case 'interrupt':
      return { text: '', detail: null };
  }
}
