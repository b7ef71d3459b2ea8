import path from 'node:path';
import * as z from 'zod/mini';
import { PantryError } from '@/lib/base/errors';
import { type MarkdownFile, parseMarkdown, readFields } from '@/lib/base/files/front-matter';
import { isoTime, isRecord } from '@/lib/base/files/schema';
import { frontMatterAsMeant, readAsTyped } from './as-typed';
import { LESSON_TYPES, type Lesson, TRIGGER_ONS, type Trigger, type TriggerOn } from './lesson';

/** Statuses that people give a lesson which they keep and no longer want told. */
const RETIRED = ['archived', 'deprecated', 'superseded'] as const;

function asText(value: unknown): string {
  if (!isRecord(value)) return String(value).trim();
  // YAML reads an unquoted `- Error: no such table` as a mapping.
  return Object.entries(value)
    .map(([key, item]) => (item === null ? `${key}:` : `${key}: ${asText(item)}`))
    .join(', ');
}

/** One value or a list of them, as text. */
export function asTexts(value: unknown): string[] {
  return [value]
    .flat()
    .filter((item) => item !== null && item !== undefined)
    .map(asText)
    .filter(Boolean);
}

const texts = z.pipe(z.optional(z.unknown()), z.transform(asTexts));
const count = z.catch(z.coerce.number().check(z.minimum(0)), 0);

export const countersSchema = z.object({ fired: count, helped: count });

const fieldsSchema = z.object({
  id: texts,
  title: texts,
  type: z.catch(z.enum(LESSON_TYPES), 'lesson'),
  status: z.nullish(z.enum(['confirmed', 'guess', ...RETIRED])),
  was: texts,
  scope: texts,
  triggers: z.nullish(z.record(z.string(), texts)),
  trigger: z.catch(z.nullish(z.record(z.string(), texts)), null),
  triggerHistory: z.catch(
    z.array(z.object({ at: isoTime, change: z.enum(['added', 'dropped']), error: z.string() })),
    [],
  ),
  evidence: texts,
  created: texts,
  fired: count,
  helped: count,
  logged: z.nullish(countersSchema),
  check: texts,
  proposal: texts,
  session: texts,
  merged: texts,
});

/** A front matter block with a lesson's keys, as opposed to a horizontal rule in the text. */
const ENTRY_START = /^---[ \t]*\n(?=(?:(?:#.*)?\n)*(?:v|id|type|status|scope|triggers?):)/gim;

/** A file's text, cut into its lessons. Only a library's file holds more than one. */
export function splitEntries(text: string, origin: Lesson['origin']): string[] {
  if (origin !== 'library') return [text];
  const starts = [...text.matchAll(ENTRY_START)]
    .map(({ index }) => index)
    .filter((index) => text.slice(0, index).trim());
  return [0, ...starts].map((start, entry) => text.slice(start, starts[entry]));
}

type Place = Pick<Lesson, 'origin' | 'file' | 'entry'> & { defaults: Pick<Lesson, 'id' | 'scope'> };

function fieldsOf(markdown: MarkdownFile, file: string) {
  readAsTyped(markdown.frontMatter);
  const written: unknown = markdown.frontMatter.toJS();
  // `triggers: []` is how some people write "none".
  if (isRecord(written) && Array.isArray(written.triggers) && written.triggers.length === 0) {
    markdown.frontMatter.delete('triggers');
  }
  return readFields(markdown, fieldsSchema, file);
}

/** `errors` and `error` alike, in any letter case. Other keys are someone's own. */
function readTriggers(lists: Record<string, string[]>): Trigger[] {
  const listFor = (on: TriggerOn) =>
    Object.entries(lists).flatMap(([key, matches]) => (key.toLowerCase().replace(/s$/, '') === on ? matches : []));
  return TRIGGER_ONS.flatMap((on) => [...new Set(listFor(on))].map((match) => ({ on, match })));
}

/** Names a key that looks meant to make the lesson fire, and does not. */
function triggerWarning(written: unknown, hasTriggers: boolean): string | undefined {
  const strays = Object.entries(isRecord(written) ? written : {}).flatMap(([key, value]) => {
    if (/^triggers?$/i.test(key) && isRecord(value)) {
      const unknown = Object.keys(value).filter((list) => !hasTriggers && asTexts(value[list]).length > 0);
      return unknown.map((list) => `${key}.${list}`);
    }
    const isSuspect =
      /^tr?ig/i.test(key) || (!hasTriggers && /^((error|file|command|topic)s?|on|match|when)$/i.test(key));
    return isSuspect && key !== 'triggerHistory' && asTexts(value).length > 0 ? [key] : [];
  });
  if (strays.length === 0) return undefined;
  return `"${strays[0]}" fires nothing. Under "triggers:", indent a list named errors, files, commands or topics.`;
}

/** Reads one lesson. An error names the file and what is wrong with it. */
export function parseLesson(source: string, { defaults, ...place }: Place): Lesson {
  const name = path.basename(place.file);
  const markdown = parseMarkdown(frontMatterAsMeant(source), name);
  if (markdown.body === source && (place.origin !== 'library' || source.trimStart().startsWith('---'))) {
    throw new PantryError('invalid', `${name} has no front matter. Start it with its keys between two "---" lines.`);
  }
  const fields = fieldsOf(markdown, name);
  const isRetired = RETIRED.some((status) => status === fields.status);
  const status = (isRetired ? fields.was[0] : fields.status) === 'confirmed' ? 'confirmed' : 'guess';
  const triggers = readTriggers({ ...fields.trigger, ...fields.triggers });
  const text = [...fields.title, markdown.body.trim()].filter(Boolean).join('\n\n');
  if (!text && !isRetired)
    throw new PantryError('invalid', `${name} has no text. Write the lesson below its front matter.`);
  const created = Date.parse(fields.created[0] ?? '');
  return {
    ...place,
    id: fields.id[0] ?? defaults.id,
    type: fields.type,
    status,
    scope: place.origin === 'project' ? (fields.scope[0]?.toLowerCase() ?? defaults.scope) : defaults.scope,
    text,
    triggers,
    triggerHistory: fields.triggerHistory,
    evidence: fields.evidence,
    created: Number.isNaN(created) ? null : created,
    counters: { fired: fields.fired, helped: fields.helped },
    logged: fields.logged ?? { fired: 0, helped: 0 },
    check: fields.check[0] ?? null,
    proposal: fields.proposal[0] ?? null,
    session: fields.session[0] ?? null,
    merged: fields.merged,
    expired: false,
    isRetired,
    warning: triggerWarning(markdown.frontMatter.toJS(), triggers.length > 0),
  };
}
