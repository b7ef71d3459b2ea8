// What may be stored. A record can be committed, so it holds no secret, no person's name and no path of this machine.

import { stripVTControlCharacters } from 'node:util';
import { oneLine } from '@/lib/base/files/markdown';
import { literal } from '@/lib/base/regex';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames } from '@/lib/core/privacy/names';
import { redactDenied } from '@/lib/core/privacy/redact';
import { redactAllThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import type { Location } from '@/lib/core/projects/locate';
import type { Contract } from '../contract/contract';

const TAIL_LINES = 30;
const TAIL_CHARACTERS = 3000;

interface Workplace {
  pantry: Pantry;
  location: Location;
}

function folderPattern(folder: string): RegExp {
  return new RegExp(`(?:file://|(?<![\\w./]))${literal(folder)}(?![\\w-]|\\.\\w)`, 'g');
}

async function redactAll({ pantry, location }: Workplace, texts: readonly string[]): Promise<string[]> {
  const relative = (text: string) =>
    text.replace(folderPattern(location.checkout), '.').replace(folderPattern(location.project), '.');
  return (await redactAllThoroughly(pantry, texts.map(relative))).map(maskNames);
}

/** Each text as one redacted line. Empty ones are dropped. */
export async function cleanLines(workplace: Workplace, texts: readonly string[] = []): Promise<string[]> {
  return (await redactAll(workplace, texts)).map(oneLine).filter(Boolean);
}

export async function cleanLine(workplace: Workplace, text: string | null = null): Promise<string | null> {
  return (await cleanLines(workplace, text === null ? [] : [text]))[0] ?? null;
}

/** All of a contract but its checks, which are cleaned one way to be run and another to be shown. */
export async function cleanProse(workplace: Workplace, contract: Partial<Contract>): Promise<Omit<Contract, 'checks'>> {
  return {
    goal: (await cleanLine(workplace, contract.goal)) ?? '',
    type: await cleanLine(workplace, contract.type),
    criteria: await cleanLines(workplace, contract.criteria),
    constraints: await cleanLines(workplace, contract.constraints),
    scope: await cleanLines(workplace, contract.scope),
    outOfScope: await cleanLines(workplace, contract.outOfScope),
    ...(contract.guides && { guides: await cleanLines(workplace, contract.guides) }),
  };
}

/** The end of a check's output. It is redacted before it is cut, so that no secret survives as a fragment. */
export async function cleanTail(workplace: Workplace, output: string): Promise<string> {
  const plain = stripVTControlCharacters(output)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
  const [redacted = ''] = await redactAll(workplace, [plain]);
  return redacted.trimEnd().split('\n').slice(-TAIL_LINES).join('\n').slice(-TAIL_CHARACTERS);
}

/**
 * A check as it is stored and run: without secrets or denied words, and with the checkout's own path made relative, which also
 * makes it test the right files in another worktree. Nothing else is redacted, since it has to keep working.
 */
export function cleanCommand({ pantry, location }: Workplace, typed: string): { command: string; hadSecret: boolean } {
  const whole = typed.replace(/\r\n?/g, '\n').trim();
  // After a `cd`, or in a URL, a relative path would mean something else.
  const movesAt = whole.search(/file:\/\/|(?<=\b(cd|pushd|-C|--prefix|--cwd) +\S+)[\s;&]/);
  const [before, after] = movesAt < 0 ? [whole, ''] : [whole.slice(0, movesAt), whole.slice(movesAt)];
  const inProject = before.replace(folderPattern(location.checkout), '.') + after;
  const canNameHome = process.platform !== 'win32' && !/['\s]/.test(pantry.userHome) && !whole.includes("'");
  const portable = canNameHome ? inProject.replace(folderPattern(pantry.userHome), '$$HOME') : inProject;
  const command = redactSecrets(portable);
  return { command: redactDenied(pantry, command), hadSecret: command !== portable };
}

/** Why these checks cannot be run: without its denied word a check tests something else, and may well pass. */
export function redactedCheckNote({ config }: Pantry, checks: readonly string[]): string | undefined {
  const broken = config.deny.length > 0 ? checks.find((check) => check.includes('[redacted]')) : undefined;
  return (
    broken &&
    `The check "${broken}" had a word from the deny list, which is never stored. Start again with a check that does without it, by a glob, a variable or a script.`
  );
}
