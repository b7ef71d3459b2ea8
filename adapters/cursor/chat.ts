// What the database and the transcripts have in common.

import * as z from 'zod/mini';
import { stableId } from '@/lib/base/files/ids';
import { nativePath } from '@/lib/harness/editors';
import { edited, embeddedJson, ifValid, patchedFiles, ran, typed } from '@/lib/harness/happenings';
import { skillRead } from '@/lib/harness/skill-file';
import { replacementFields, smallPatch, smallReplacement } from '@/lib/harness/small-edit';
import type { Happening, Sink } from '@/lib/harness/store';
import { withoutWrappers } from '@/lib/harness/wrappers';

const SHELL_TOOL = /^(Shell|Bash|run_terminal_(cmd|command)(_v\d+)?)$/;
const EDIT_TOOL = /^(Write|StrReplace|Delete|MultiEdit|Edit(Notebook)?|write|search_replace|(edit|delete)_\w+)$/;
const PATCH_TOOL = /^(ApplyPatch|apply_patch)$/;
const READ_TOOL = /^(Read(File)?|read_file(_v\d+)?)$/;

const USER_QUERY = /(?:^|[>\n])<user_query>([\s\S]*)<\/user_query>/;
/** Cursor sends these in the owner's name: for a plan's Build button, and when work in the background ends. */
const CANNED =
  /^(Implement the plan as specified, it is attached|Briefly inform the user about the task result|Perform any necessary follow-up actions)/m;

const text = ifValid(z.string());
const inputSchema = z.catch(
  z.object({
    command: text,
    patch: text,
    path: text,
    file_path: text,
    targetFile: text,
    target_file: text,
    relativeWorkspacePath: text,
    ...replacementFields,
  }),
  {},
);

export interface Call {
  name: string;
  /** An object, JSON text, or a bare patch. */
  input: unknown;
}

/** The files that a call names, as it gives them. */
export function filesOf({ name, input }: Call): string[] {
  const fields = inputSchema.parse(embeddedJson(input));
  const file =
    fields.path ?? fields.file_path ?? fields.targetFile ?? fields.target_file ?? fields.relativeWorkspacePath;
  if (file) return [nativePath(file)];
  return PATCH_TOOL.test(name) ? patchedFiles(fields.patch ?? String(input)).map(nativePath) : [];
}

export function fromCall(call: Call, cwd: string | undefined, failed: boolean | null = null, output = ''): Happening[] {
  const { command, patch, ...input } = inputSchema.parse(embeddedJson(call.input));
  if (SHELL_TOOL.test(call.name)) return command ? [ran(command, failed, output)] : [];
  if (failed) return [];
  if (EDIT_TOOL.test(call.name) || PATCH_TOOL.test(call.name))
    return filesOf(call).map((file) => ({
      ...edited(file, cwd),
      ...smallReplacement(input),
      ...smallPatch(patch ?? (PATCH_TOOL.test(call.name) && call.input)),
    }));
  return READ_TOOL.test(call.name) ? filesOf(call).flatMap(skillRead) : [];
}

export function fromUserText(message: string): Happening[] {
  const words = withoutWrappers(USER_QUERY.exec(message)?.[1] ?? message);
  return CANNED.test(words) ? [] : typed(words);
}

/**
 * Reports a chat's happenings, in order. A transcript has no ids, so a key is made of what happened and how often it
 * has before. Both stores then give the same key, and a chat that reaches the index by both still counts once.
 */
export function reporterFor(session: string, sink: Sink): (at: number, happenings: Happening[]) => void {
  const counts = new Map<string, number>();
  return (at, happenings) => {
    for (const happening of happenings) {
      const gist = stableId(happening.type === 'command' ? happening.command : JSON.stringify(happening));
      const count = (counts.get(gist) ?? 0) + 1;
      counts.set(gist, count);
      sink.entry({ ...happening, session, key: `${session}:${gist}:${count}`, at });
    }
  };
}
