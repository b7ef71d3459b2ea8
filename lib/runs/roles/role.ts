// A role is one Markdown file: its prompt, under front matter that holds the rest.
import path from 'node:path';
import * as z from 'zod/mini';
import { orReport, PantryError, type Problem } from '@/lib/base/errors';
import { parseMarkdown, readFields } from '@/lib/base/files/front-matter';
import { stableId } from '@/lib/base/files/ids';
import { listFolder, readText } from '@/lib/base/files/text';
import { HOUR } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';

const BUILT_IN = 'lib/runs/prompts/roles';
const MAY_SEARCH = 'scout';

const fieldsSchema = z.object({
  asks: z.string(),
  rights: z.enum(['none', 'read-only']),
  webSearch: z._default(z.boolean(), false),
  cadence: z.union([z.literal('landing'), z.object({ hours: z.number().check(z.minimum(1)) })], {
    error: 'expected landing, or hours: 1 or more',
  }),
  /** What it is shown, from `briefs.ts`. */
  reads: z.enum(['backlog', 'problems', 'vision', 'landing', 'merged']),
  /** A JSON Schema for its list of moves. */
  answer: z.record(z.string(), z.unknown()),
});

export interface Role extends z.infer<typeof fieldsSchema> {
  name: string;
  file: string;
  prompt: string;
  /** Changes with any edit of the file. */
  version: string;
}

function readRole(name: string, file: string): Role {
  const text = readText(file) ?? '';
  const markdown = parseMarkdown(text, file);
  const fields = readFields(markdown, fieldsSchema, file);
  if (fields.webSearch && name !== MAY_SEARCH)
    throw new PantryError('invalid', `${file}: only ${MAY_SEARCH} may search the web.`);
  if (fields.cadence === 'landing' && fields.reads !== 'landing')
    throw new PantryError('invalid', `${file}: "cadence: landing" needs "reads: landing".`);
  return { ...fields, name, file, prompt: markdown.body.trim(), version: stableId(text).slice(0, 8) };
}

/** The package's roles and the owner's, whose file wins under the same name. No repository can add one. */
export function loadRoles({ packageRoot, home }: Pantry, problems: Problem[]): Role[] {
  const files = [path.join(packageRoot, BUILT_IN), path.join(home, 'roles')].flatMap((folder) =>
    listFolder(folder)
      .filter((name) => /^\w.*\.md$/i.test(name))
      .map((name) => [path.parse(name).name.toLowerCase(), path.join(folder, name)] as const),
  );
  return [...new Map(files)].flatMap(([name, file]) => orReport(problems, file, () => readRole(name, file)) ?? []);
}

export function requireRole(pantry: Pantry, name: string): Role {
  const problems: Problem[] = [];
  const roles = loadRoles(pantry, problems);
  const role = roles.find((one) => one.name === name.toLowerCase());
  if (role) return role;
  const unread = problems.find((problem) => path.parse(problem.path).name.toLowerCase() === name.toLowerCase());
  if (unread) throw new PantryError('invalid', unread.reason);
  throw new PantryError(
    'not-found',
    `There is no role "${name}". There are ${roles.map((one) => one.name).join(', ')}.`,
  );
}

/** The least time between two of its turns. */
export function periodOf({ cadence }: Role): number {
  return cadence === 'landing' ? 0 : cadence.hours * HOUR;
}

export function describeCadence({ cadence }: Role): string {
  if (cadence === 'landing') return 'after a landing';
  return { 24: 'daily', 84: 'twice a week', 168: 'weekly' }[cadence.hours] ?? `every ${counted(cadence.hours, 'hour')}`;
}
