import { interned } from '@/lib/base/remember';
import type { Frame } from './frame';
import type { Token } from './tokens';
import { VAGUE_THINGS } from './vocabulary/concepts';
import { CONVENTIONS } from './vocabulary/conventions';
import { type CommonRequest, JOBS } from './vocabulary/jobs';
import { words } from './vocabulary/vocabulary';

interface Form {
  job: CommonRequest;
  rank: number;
  negated: boolean;
  isQuestion: boolean;
  actions?: string[];
  objects?: string[];
  required: string[][];
  absent: string[];
  /** Every concept that any form of the job names. None of them counts against its slack. */
  own: Set<string>;
}

const DEFAULT_SLACK = 3;
const NO_OBJECT = '.';
const NO_FORMS: Form[] = [];
const ALL_JOBS = [...CONVENTIONS, ...JOBS];
const jobsById = new Map(ALL_JOBS.map((job) => [job.id, job]));

export function jobOf(id: string): CommonRequest | undefined {
  return jobsById.get(id);
}

/** Every concept that a form of the job names. */
export function conceptsOfJob({ forms }: CommonRequest): Set<string> {
  return new Set(forms.join(' ').match(/(?<![\w-])\w+/g));
}

const choicesIn = (part: string | undefined) => part?.split('|').map(interned);

function parseForm(job: CommonRequest, notation: string, rank: number): Form {
  const parts = words(notation.replace(/^[!?]/, ''));
  const actions = parts[0]?.endsWith(':') ? choicesIn(parts.shift()?.slice(0, -1)) : undefined;
  const objects = actions && choicesIn(parts.shift());
  return {
    job,
    rank,
    negated: notation.startsWith('!'),
    isQuestion: notation.startsWith('?'),
    actions,
    objects,
    required: parts.filter((part) => !part.startsWith('-')).map((part) => part.split('|')),
    absent: parts.filter((part) => part.startsWith('-')).map((part) => part.slice(1)),
    own: conceptsOfJob(job),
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
  job: CommonRequest;
  rank: number;
  /** How many words of the clause the job does not account for. */
  extra: number;
}

function isForVerb({ job, actions, objects, negated, isQuestion }: Form, frame: Frame): boolean {
  if (isQuestion && frame.mood !== 'question') return false;
  // "Why is this in English?" does not ask for English.
  if (frame.mood === 'question' && job.kind === 'voice') return false;
  if (actions && (negated !== frame.negated || !actions.includes(frame.action ?? ''))) return false;
  return !objects || objects.includes(frame.object ? conceptOf(frame.object) : NO_OBJECT);
}

function matchForm(form: Form, frame: Frame): JobMatch | undefined {
  const { action, main, refused } = frame;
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
  return extra <= (form.job.slack ?? DEFAULT_SLACK) ? { job: form.job, rank: form.rank, extra } : undefined;
}

/** The match of the earliest form that is filed under `concept`, unless `best` is of an earlier one still. */
function firstMatch(concept: string, frame: Frame, best: JobMatch | undefined): JobMatch | undefined {
  index ??= indexForms();
  for (const form of index.get(concept) ?? NO_FORMS) {
    if (best && best.rank <= form.rank) break;
    const match = isForVerb(form, frame) ? matchForm(form, frame) : undefined;
    if (match) return match;
  }
  return best;
}

/** The common job or convention that a clause asks for, if any. */
export function matchJob(frame: Frame): JobMatch | undefined {
  let best = firstMatch(frame.action ?? '', frame, undefined);
  for (const token of frame.main) best = firstMatch(conceptOf(token), frame, best);
  for (const token of frame.tail) best = firstMatch(conceptOf(token), frame, best);
  return best;
}
