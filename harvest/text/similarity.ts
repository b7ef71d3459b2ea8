import { type Clause, clausesOf } from './clauses';
import { VALUE } from './slots';
import { INVOKING_ACTIONS } from './vocabulary/concepts';
import { JOBS } from './vocabulary/jobs';

/** A text read once, to be compared many times. */
export interface Features {
  clauses: { job: string; concepts: Set<string> }[];
}

/** At this similarity or above, two texts ask for the same. */
export const SAME_REQUEST = 0.7;
const MAX_LINES = 400;

function conceptsOf({ action, terms }: Clause): Set<string> {
  const verb = INVOKING_ACTIONS.has(action) ? 'use' : action;
  return new Set([verb, ...terms].filter((concept) => concept && !concept.startsWith(VALUE)));
}

/** Reads a request, or a description or a file of rules line by line. Markdown markers are passed over. */
export function featuresOf(text: string): Features {
  const lines = text.split('\n').slice(0, MAX_LINES);
  const clauses = lines.flatMap((line) => {
    const plain = line.replace(/^#+\s|\*\*/g, '').replace(/\b(?:asks?|asked|wants?) (?:you )?to\b/gi, '. please');
    const own = clausesOf(plain);
    const jobs = new Set(own.map(({ job }) => job));
    const whole = JOBS.filter(({ steps }) => steps?.every((step) => jobs.has(step)));
    return [
      ...own.map((clause) => ({ job: clause.job, concepts: conceptsOf(clause) })),
      ...whole.map(({ id }) => ({ job: id, concepts: new Set<string>() })),
    ];
  });
  return { clauses: clauses.filter(({ job, concepts }) => job || concepts.size > 1) };
}

function overlap(a: Set<string>, b: Set<string>): number {
  const common = [...a].filter((concept) => b.has(concept)).length;
  return common < 2 ? 0 : (2 * common) / (a.size + b.size);
}

/** How much of `request` is also said in `other`, from 0 to 1. `other` may say much else besides. */
export function coverage(request: Features, other: Features): number {
  const best = request.clauses.map(({ job, concepts }) =>
    Math.max(0, ...other.clauses.map((clause) => (job && job === clause.job ? 1 : overlap(concepts, clause.concepts)))),
  );
  return best.length === 0 ? 0 : best.reduce((sum, score) => sum + score, 0) / best.length;
}

/** How nearly two texts ask for the same, from 0 to 1, whatever their words, order or language. */
export function similarity(a: string, b: string): number {
  const [first, second] = [featuresOf(a), featuresOf(b)];
  return (coverage(first, second) + coverage(second, first)) / 2;
}
