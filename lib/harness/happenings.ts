// What the readers of several harnesses have in common when they turn a record into a happening.
import path from 'node:path';
import * as z from 'zod/mini';
import { hiddenError } from './hidden-errors';
import type { Happening } from './store';

export { patchedFiles } from '@/lib/base/files/patch';

const SLASH_COMMAND = /^\/[\w:-]+(\s|$)/;

/** An ISO time in a record, as epoch milliseconds. */
export const recordTime = z.pipe(z.pipe(z.string(), z.transform(Date.parse)), z.number());

/** A field that a reader can do without: any other shape reads as missing. */
export function ifValid<T>(schema: z.ZodMiniType<T>) {
  return z.catch(z.optional(schema), undefined);
}

/** A value that some records hold as JSON text, such as a tool's arguments. Text that is no JSON reads as `{}`. */
export function embeddedJson(value: unknown): unknown {
  if (typeof value !== 'string') return value ?? {};
  try {
    return JSON.parse(value);
  } catch {
    return {};
  }
}

/** Pass `isCommand` where the records tell, since a prompt may begin with a path such as `/tmp`. */
export function typed(text: string, isCommand = SLASH_COMMAND.test(text)): Happening[] {
  return text === '' ? [] : [{ type: 'prompt', form: isCommand ? 'command' : 'prompt', text }];
}

export function shellLine(command: string): Happening {
  return { type: 'prompt', form: 'command', text: `!${command}` };
}

/** `failed` is what the exit status says. The output may say otherwise. */
export function ran(command: string, failed: boolean | null, output: string): Happening {
  const hidden = failed ? undefined : hiddenError(command, output);
  if (hidden !== undefined) return { type: 'command', command, failed: true, output: hidden };
  return failed ? { type: 'command', command, failed, output } : { type: 'command', command, failed };
}

export function edited(file: string, cwd: string | undefined): Extract<Happening, { type: 'edit' }> {
  // The Windows rule accepts both kinds of absolute path, and a store may come from another system.
  return { type: 'edit', path: cwd === undefined || path.win32.isAbsolute(file) ? file : path.join(cwd, file) };
}
