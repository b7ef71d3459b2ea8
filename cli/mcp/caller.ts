import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { expandHome } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { recordedProjects } from '@/lib/core/record/record';
import { type Claim, identifyCaller } from '@/lib/hooks/caller';
import { type CallNote, takeCallNote } from '@/lib/hooks/calls';
import { readState } from '@/lib/tasks/gate/state';

export interface Call {
  tool: string;
  input: { session?: string; project?: string; harness?: string } & Record<string, unknown>;
  meta: Record<string, unknown>;
  /** From `--harness`. */
  harness: string | undefined;
  /** The name that the client gave when it connected. */
  client: string | undefined;
}

export interface Caller {
  location: Location;
  session: string;
  harness: string;
}

/** One server may serve sessions in many projects, and hooks know which is where. */
function checkoutOfSession(pantry: Pantry, session: string): string | undefined {
  for (const project of new Set([locateWorkplace(process.cwd()).project, ...recordedProjects(pantry)])) {
    try {
      const checkout = readState({ pantry, project }, session)?.checkout;
      if (checkout !== undefined && statIfExists(checkout)) return checkout;
    } catch {
      // The gate reports a damaged state. The call can go by the server's own folder.
    }
  }
  return undefined;
}

function givenFolder({ userHome }: Pantry, project: string): string {
  const folder = expandHome(project, userHome);
  if (statIfExists(folder)?.isDirectory()) return folder;
  throw new PantryError('not-found', `There is no folder ${path.resolve(folder)}. Give "project" as an absolute path.`);
}

/** A note is found by the call's words alone, so it may be one that a parallel session's hook left. */
function isAbout(note: CallNote, { session, harness }: Claim): boolean {
  return (session ?? note.session) === note.session && (harness ?? note.harness) === note.harness;
}

/** In order of trust: the call's own arguments, the harness's `_meta`, the hook's note, the environment. */
export function callerOf(pantry: Pantry, { tool, input, meta, harness: flagged, client }: Call): Caller {
  const { harnesses } = pantry;
  const named = flagged || input.harness || harnesses.find(({ wire }) => wire && wire.mcpClient === client)?.id;
  const wire = harnesses.find(({ id }) => id === named)?.wire;
  const claim = { harness: named, session: input.session || wire?.mcpSession?.(meta) };
  const left = takeCallNote(pantry, tool, input);
  const note = left && isAbout(left, claim) ? left : null;
  const session = claim.session ?? note?.session;
  const folder = input.project
    ? givenFolder(pantry, input.project)
    : (note?.checkout ?? (session && checkoutOfSession(pantry, session)));
  const location = locateWorkplace(folder || process.cwd());
  return { location, ...identifyCaller(pantry, location, { session, harness: named ?? note?.harness }) };
}
