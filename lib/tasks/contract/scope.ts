import { matchesGlob } from '@/lib/base/files/glob';
import type { Contract } from './contract';
import { CODE_SPAN } from './read-contract';

const LOOKS_LIKE_A_PATH = /[/*]|^\.\w|\w\.[a-z]\w*$/i;
const NOT_A_PATH = /^(and\/or|e\.g|i\.e|n\/a|i\/o|ci\/cd|ui\/ux|node\.js|next\.js)$|:\/\//i;

/** The paths and globs that a line of `scope` or `out of scope` names. A line of prose may name none. */
export function pathsIn(line: string): string[] {
  const spans = [...line.matchAll(CODE_SPAN)].map((span) => (span[2] ?? '').trim());
  const words = line
    .replace(CODE_SPAN, ' ')
    .split(/\s+|,(?![^{]*\})/)
    .map((word) => word.replace(/^["'(]+|["').;:]+$/g, ''))
    .filter(Boolean);
  const isAlone = spans.length === 0 && words.length === 1;
  const named = words.filter((word) => (isAlone || LOOKS_LIKE_A_PATH.test(word)) && !NOT_A_PATH.test(word));
  return [...spans, ...named].map((name) => name.replaceAll('\\', '/').replace(/^\.?\/|\/+$/g, '')).filter(Boolean);
}

/** A test for paths relative to the checkout. As in `.gitignore`, a name with no slash matches at any depth. */
function matcherFor(lines: readonly string[]): ((file: string) => boolean) | null {
  const names = lines.flatMap(pathsIn);
  if (names.length === 0) return null;
  // Here `docs/*` takes in the folders below too.
  const globs = names.map((name) => (name.endsWith('/*') ? `${name}/**` : name));
  return (file) => globs.some((glob) => matchesGlob(glob, file));
}

/** The files that the contract rules out: named under `out of scope`, or missing from a `scope` that names paths. */
export function filesOutsideScope({ scope, outOfScope }: Contract, files: readonly string[]): string[] {
  const isRuledOut = matcherFor(outOfScope);
  // A line of prose widens the scope by an amount that cannot be told.
  const isAllowed = scope.every((line) => pathsIn(line).length > 0) ? matcherFor(scope) : null;
  return files.filter((file) => isRuledOut?.(file) || (isAllowed !== null && !isAllowed(file)));
}
