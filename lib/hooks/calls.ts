// Most harnesses tell an MCP server nothing about who is calling, or something stale. The hook that runs just before
// the call does know, and leaves a note that the server finds by the call's own words.

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { checksum } from '@/lib/base/files/names';
import { PRIVATE_FILE } from '@/lib/base/files/private';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { TOOLS } from '@/lib/core/pantry/registered-names';
import { hooksFolder } from '@/lib/core/projects/hook-folders';

/** Long enough for the owner to approve the call. */
const FRESH_FOR_MS = 10 * 60_000;

export interface CallNote {
  session: string;
  harness: string;
  checkout: string;
}

type Input = Record<string, unknown>;

function noteFile({ home }: Pantry, tool: string, { pattern, goal, text }: Input): string {
  return path.join(hooksFolder(home), 'calls', `${checksum(JSON.stringify([tool, pattern ?? goal ?? text]))}.json`);
}

/** Does nothing unless `name`, with whatever prefix the harness gave it, is one of the product's tools. */
export function leaveCallNote(pantry: Pantry, name: string, input: Input, note: CallNote): void {
  const tool = Object.values(TOOLS).find((own) => name.endsWith(own));
  if (tool === undefined) return;
  const file = noteFile(pantry, tool, input);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.writeFileSync(file, JSON.stringify({ v: FORMAT_VERSION, at: pantry.now(), ...note }), { mode: PRIVATE_FILE });
}

export function takeCallNote(pantry: Pantry, tool: string, input: Input): CallNote | null {
  const file = noteFile(pantry, tool, input);
  try {
    const schema = z.object({ at: z.number(), session: z.string(), harness: z.string(), checkout: z.string() });
    const note = readJson(file, schema);
    fs.rmSync(file, { force: true });
    return note && pantry.now() - note.at < FRESH_FOR_MS ? note : null;
  } catch {
    return null; // The server has other ways to find its caller.
  }
}
