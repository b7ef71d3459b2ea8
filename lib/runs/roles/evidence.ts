// What an answer has to show before it counts.
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { fileAt } from '../merge/worktree';
import type { Asked } from './answer';
import type { RolePlan } from './plan';

/** A list of what is allowed, so that a copyleft licence cannot pass under another spelling. */
const PERMISSIVE =
  /^(MIT(-0)?|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|Zlib|BSL-1\.0|Unlicense|CC0-1\.0|CC-BY-[34]\.0|PSF-2\.0|Python-2\.0|PostgreSQL|BlueOak-1\.0\.0)$/i;
/** A fence, a line that opens or closes a block, an arrow function, an assignment of a call, or a definition. */
const CODE = /```|~~~|[{}]\s*$|\);\s*$|\)\s*(=>|\{)|\w = [\w.]+\(|\b(def|func|fn|function) \w+\(/m;
const SHORTEST_QUOTE = 8;

export function refuse(reason: string): never {
  throw new PantryError('refused', reason);
}

export function quotes(text: string, quote: string): boolean {
  const [whole, part] = [oneLine(text), oneLine(quote)];
  return part !== '' && (whole === part || (part.length >= SHORTEST_QUOTE && whole.includes(part)));
}

/** Returns the file as git names it. */
export async function requireRealLine(pantry: Pantry, plan: RolePlan, { file, line, quote }: Asked): Promise<string> {
  const name = path.posix.normalize(oneLine(file).replaceAll('\\', '/'));
  const text = (await fileAt(pantry, plan, plan.commit, name)) ?? refuse(`The default branch has no file ${name}.`);
  const real = text.split('\n')[line - 1] ?? refuse(`${name} has no line ${line}.`);
  // It may have been copied from the redacted diff.
  if (quotes(real, quote) || quotes(await redactThoroughly(pantry, real), quote)) return name;
  return refuse(`Line ${line} of ${name} does not say what it quotes.`);
}

export function requireFreeIdea({ text, goal, source, licence }: Asked): void {
  if (!/^https?:\/\/[^\s/]+\.\S+$/.test(source)) refuse('It names no web address as its source.');
  if (!licence) refuse('It names no licence.');
  const ids = licence.replace(/[()]|\blicen[cs]e\b,?|\bversion\b/gi, '').split(/\s(?:OR|AND)\s/i);
  if (!ids.every((id) => PERMISSIVE.test(id.trim().replace(/\s+/g, '-'))))
    refuse(`"${licence}" is copyleft, or not known to be a permissive licence.`);
  if (CODE.test(`${goal}\n${text}`)) refuse('It holds code.');
}
