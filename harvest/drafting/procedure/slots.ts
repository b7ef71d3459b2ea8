// One word for the values that an argument had: what they share stays, and the rest gets a name.
import { groupBy } from '@/lib/base/collections';

/** A value is constant if nearly every run had it. */
export const NEARLY_ALL = 0.75;
/** A slot, or what redaction left. */
export const UNKNOWN = /<[a-z]+>|\[(?:redacted|secret|email|phone|id|name|…)\]|REDACTED/;
const NUMBER = /(?<![\w.])\d+(?![\w.])|\[id\]/g;
const NUMBERED: Record<string, string> = {
  pr: 'pr',
  pulls: 'pr',
  issue: 'issue',
  issues: 'issue',
  run: 'run',
  runs: 'run',
  jobs: 'job',
};
const FLAG_NAMES: Record<string, string> = { '-m': 'message', '-o': 'output', '-f': 'file' };

/** The largest set of equal items. */
export function commonest<T>(items: readonly T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  return [...groupBy(items, keyOf).values()].reduce((most, same) => (same.length >= most.length ? same : most), []);
}

function nameFor(value: string, before: readonly string[]): string {
  const [program, verb = ''] = before;
  const flag = before.at(-1) ?? '';
  const isBranch = /^(?:push|pull|checkout|switch|branch|merge|rebase|fetch)$/.test(verb) || flag === '-b';
  if (program === 'git' && isBranch) return 'branch';
  if (program === 'git' && verb === 'add') return 'files';
  if (/^\d+$|^\[id\]$/.test(value) && NUMBERED[verb] && before.length <= 3) return NUMBERED[verb];
  const named = FLAG_NAMES[flag] ?? /^--(?:[a-z]+-)*([a-z]{2,})=?$|^([a-z]+)=$/.exec(flag)?.slice(1).join('');
  // A path after a flag is as often the command's own argument.
  if (named && program !== 'git' && !/^[\w.-]+\/[\w./-]+\.\w+$/.test(value)) return named;
  if (/^["']/.test(value)) return program === 'git' ? 'message' : 'text';
  if (/^\d+$/.test(value)) return 'number';
  if (/^v?\d+(?:\.\d+)+(?:-[\w.]+)?$/.test(value)) return 'version';
  if (program === 'ssh') return 'host';
  if (value.includes('://')) return 'url';
  return /[/.]/.test(value) ? 'path' : 'value';
}

/** The longest of these parts of a value that nearly all the values have. */
function shared(values: readonly string[], partsOf: (value: string) => string[]): string {
  const parts = [...groupBy(values.flatMap(partsOf), (part) => part)];
  const common = parts.filter(([, uses]) => uses.length >= Math.max(2, values.length * NEARLY_ALL));
  return common.reduce((longest, [part]) => (part.length > longest.length && !UNKNOWN.test(part) ? part : longest), '');
}

const startsOf = (value: string) => [...value.matchAll(/[/:=-]/g)].map(({ index }) => value.slice(0, index + 1));
const extensionOf = (value: string) => /\.[a-z]+$/.exec(value) ?? [];

/** `docs/plan-<name>.md`, or empty if the paths have no start in common. */
export function pathPattern(values: readonly string[]): string {
  const start = shared(values, startsOf);
  // A scratch folder's name says nothing about the next run.
  if (!/\w|\.\./.test(start) || /["'`$(\\]/.test(start) || /^(?:\/private)?\/(?:tmp|var)\/|^https?:\/*$/.test(start))
    return '';
  return `${start}<name>${shared(values, (value) => [...extensionOf(value)])}`;
}

/** `repos/acme/shop/pulls/<pr>/comments`, if most values differ only in their numbers. */
function routePattern(values: readonly string[]): string {
  const withoutNumbers = (value: string) =>
    value.replace(NUMBER, (_, at) => `<${NUMBERED[value.slice(0, at).split('/').at(-2) ?? ''] ?? 'number'}>`);
  const routes = values.map((value) => withoutNumbers(value.replace(/^(["'])([\w/:.-]+)\1$/, '$2')));
  const [route = '', ...others] = commonest(routes);
  const isRoute = route.split('/').length > 2 && !/\s/.test(route) && !UNKNOWN.test(route.replace(/<[a-z]+>/g, ''));
  return isRoute && others.length > 0 && (others.length + 1) * 2 > values.length ? route : '';
}

/** `before` are the command's words up to this one, and `values[0]` is the most typical value. */
export function slotFor(values: readonly string[], before: readonly string[]): string {
  const [value = ''] = values;
  const same = commonest(values);
  if (same.length >= Math.max(2, values.length * NEARLY_ALL) && !UNKNOWN.test(same[0] ?? '')) return same[0] ?? '';
  const assigned = /^(?:[\w.-]+=|\d?>>?)/.exec(value)?.[0];
  if (assigned && values.every((each) => each.startsWith(assigned))) {
    const rest = values.map((each) => each.slice(assigned.length));
    return assigned + slotFor(rest, [...before, assigned]);
  }
  const name = nameFor(value, before);
  const isQuoted = /^["']/.test(value);
  const pattern = routePattern(values) || (isQuoted || name === 'files' ? '' : pathPattern(values));
  if (pattern) return pattern;
  if (name === 'branch' && values.filter((each) => /^[a-z]+\/./.test(each)).length >= values.length * NEARLY_ALL) {
    const isTyped = values.some((each) => /^(?:feat|feature|fix|docs|chore)\//.test(each));
    if (isTyped) return '<type>/<name>';
  }
  return isQuoted ? `"<${name}>"` : `<${name}>`;
}
