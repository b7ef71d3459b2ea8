import type { Frame } from './frame';
import type { Token } from './tokens';
import { VAGUE_THINGS } from './vocabulary/concepts';
import { CONVENTIONS } from './vocabulary/conventions';
import { JOBS, type Job } from './vocabulary/jobs';
import { words } from './vocabulary/vocabulary';

interface Form {
  job: Job;
  rank: number;
  negated: boolean;
  actions?: string[];
  objects?: string[];
  required: string[][];
  absent: string[];
  /** Every concept that any form of the job names. None of them counts against its slack. */
  own: Set<string>;
}

const DEFAULT_SLACK = 3;
const NO_OBJECT = '.';
const ALL_JOBS = [...CONVENTIONS, ...JOBS];
const jobsById = new Map(ALL_JOBS.map((job) => [job.id, job]));

export function jobOf(id: string): Job | undefined {
  return jobsById.get(id);
}

function parseForm(job: Job, notation: string, rank: number): Form {
  const parts = words(notation.replace('!', ''));
  const actions = parts[0]?.endsWith(':') ? parts.shift()?.slice(0, -1).split('|') : undefined;
  const objects = actions && parts.shift()?.split('|');
  return {
    job,
    rank,
    negated: notation.startsWith('!'),
    actions,
    objects,
    required: parts.filter((part) => !part.startsWith('-')).map((part) => part.split('|')),
    absent: parts.filter((part) => part.startsWith('-')).map((part) => part.slice(1)),
    own: new Set(job.forms.join(' ').match(/(?<![\w-])\w+/g)),
  };
}

let index: Map<string, Form[]> | undefined;

/** Each form under the concepts that one of its conditions needs, so that most clauses try none. */
function indexForms(): Map<string, Form[]> {
  const forms = new Map<string, Form[]>();
  let rank = 0;
  for (const job of ALL_JOBS) {
    for (const notation of job.forms) {
      const form = parseForm(job, notation, rank++);
      const named = form.objects?.includes(NO_OBJECT) ? undefined : form.objects;
      for (const key of named ?? form.required[0] ?? form.actions ?? [])
        forms.set(key, [...(forms.get(key) ?? []), form]);
    }
  }
  return forms;
}

function conceptOf({ word }: Token): string {
  return word.term ?? word.action ?? '';
}

function stands(token: Token, concept: string, frame: Frame): boolean {
  if (concept.startsWith('>')) return token === frame.destination && token.word.term === concept.slice(1);
  return token.word.term === concept || token.word.action === concept;
}

export interface JobMatch {
  job: Job;
  /** How many words of the clause the job does not account for. */
  extra: number;
}

function matchForm(form: Form, frame: Frame): JobMatch | undefined {
  const { action, object, main, refused } = frame;
  // "Why is this in English?" does not ask for English.
  if (form.job.kind === 'voice' && frame.mood === 'question') return undefined;
  if (form.actions && (!form.actions.includes(action ?? '') || form.negated !== frame.negated)) return undefined;
  if (form.objects && !form.objects.includes(object ? conceptOf(object) : NO_OBJECT)) return undefined;
  // A report keeps its subject whatever it denies: "the tests fail, not the build".
  const agrees = (token: Token) =>
    refused.includes(token) === form.negated || (frame.mood === 'report' && !form.negated);
  const scope = form.actions ? [...main, ...frame.tail] : main;
  const names = (concept: string) =>
    (action === concept && frame.negated === form.negated) ||
    scope.some((token) => stands(token, concept, frame) && agrees(token));
  if (!form.required.every((choices) => choices.some(names))) return undefined;
  if (form.absent.some((concept) => action === concept || main.some((token) => token.word.term === concept))) {
    return undefined;
  }
  const isExtra = (token: Token) =>
    !token.word.slot &&
    token.word.action !== 'run' &&
    !form.own.has(conceptOf(token)) &&
    !VAGUE_THINGS.has(conceptOf(token));
  const extra = main.filter(isExtra).length;
  return extra <= (form.job.slack ?? DEFAULT_SLACK) ? { job: form.job, extra } : undefined;
}

/** The common job or convention that a clause asks for, if any. */
export function matchJob(frame: Frame): JobMatch | undefined {
  index ??= indexForms();
  const candidates = [...(index.get(frame.action ?? '') ?? [])];
  for (const token of [...frame.main, ...frame.tail]) candidates.push(...(index.get(conceptOf(token)) ?? []));
  for (const form of candidates.sort((a, b) => a.rank - b.rank)) {
    const match = matchForm(form, frame);
    if (match) return match;
  }
  return undefined;
}
