import { git, type Repo } from './run';

/** Two commits to compare, as `git diff-tree --stdin` reads them: `<to> <from>`. */
export type Span = `${string} ${string}`;

export function span(from: string, to: string): Span {
  return `${to} ${from}`;
}

export function reversed(each: Span): Span {
  const [to = '', from = ''] = each.split(' ');
  return span(to, from);
}

export interface FileChange {
  path: string;
  /** The mode and blob that the file ends up with; zeros if it was deleted. */
  result: string;
}

export interface FilePatch {
  /** The lines that name the file and its modes. */
  header: string;
  /** The line that names the blobs before and after. */
  blobs: string;
  /** `at` is the place in the old file. `lines` are byte for byte, white space included, with no context. */
  hunks: { at: string; lines: string }[];
}

const DIFF_TREE = ['--literal-pathspecs', 'diff-tree', '--stdin', '--always', '-r', '--no-renames'];
/** Beyond this many, paths might not fit on a command line, and the whole diff is read. */
const MAX_PATHS = 200;
const COMMIT_ID = /^[0-9a-f]{40,64}$/;

function diffTree(repo: Repo, spans: readonly Span[], args: string[], encoding: 'utf8' | 'latin1'): Promise<string> {
  if (spans.length === 0) return Promise.resolve('');
  return git(repo, [...DIFF_TREE, '--ignore-submodules=none', ...args], { input: `${spans.join('\n')}\n`, encoding });
}

function bySpan<T>(spans: readonly Span[], results: T[][]): Map<Span, T[]> {
  if (results.length !== spans.length) throw new Error(`git compared ${results.length} of ${spans.length} commits.`);
  return new Map(spans.map((each, index) => [each, results[index] ?? []]));
}

/** Which files each span changes, in one call that reads no file's content. */
export async function readChanges(repo: Repo, spans: readonly Span[]): Promise<Map<Span, FileChange[]>> {
  const fields = (await diffTree(repo, spans, ['--raw', '-z', '--no-abbrev'], 'utf8')).split('\0').values();
  const results: FileChange[][] = [];
  for (const field of fields) {
    if (COMMIT_ID.test(field)) results.push([]);
    if (!field.startsWith(':')) continue;
    const [, mode, , blob] = field.split(' ');
    results.at(-1)?.push({ path: fields.next().value ?? '', result: `${mode} ${blob}` });
  }
  return bySpan(spans, results);
}

function addLine(files: FilePatch[], line: string): void {
  if (line.startsWith('diff --git ')) files.push({ header: '', blobs: '', hunks: [] });
  const file = files.at(-1);
  if (!file || line === '') return;
  const hunk = file.hunks.at(-1);
  if (line.startsWith('@@ ')) file.hunks.push({ at: line.split(' ', 2)[1] ?? '', lines: '' });
  else if (hunk) hunk.lines += `${line}\n`;
  else if (line.startsWith('index ')) file.blobs = line;
  else file.header += `${line}\n`;
}

/** Each span's patch, in one call. `paths` may narrow it to the files of interest. */
export async function readPatches(
  repo: Repo,
  spans: readonly Span[],
  paths: readonly string[] = [],
): Promise<Map<Span, FilePatch[]>> {
  const narrowing = paths.length <= MAX_PATHS ? paths : [];
  const args = ['--patch', '--unified=0', '--full-index', '--no-ext-diff', '--no-textconv', '--', ...narrowing];
  const results: FilePatch[][] = [];
  for (const line of (await diffTree(repo, spans, args, 'latin1')).split('\n')) {
    if (COMMIT_ID.test(line)) results.push([]);
    else addLine(results.at(-1) ?? [], line);
  }
  return bySpan(spans, results);
}

/** The same for the same edit, wherever in its files it was made. Unlike `git patch-id`, white space counts. */
export function editOf(patch: readonly FilePatch[]): string {
  return patch.map(({ header, blobs, hunks }) => header + (hunks.map(({ lines }) => lines).join('') || blobs)).join('');
}

/** Whether `whole` makes every change of `part`, at the same place. Both must start from the same commit. */
export function includesPatch(whole: readonly FilePatch[], part: readonly FilePatch[]): boolean {
  const files = new Map(whole.map((file) => [file.header, file]));
  return part.every(({ header, blobs, hunks }) => {
    const other = files.get(header);
    if (!other) return false;
    if (other.blobs === blobs) return true;
    const made = new Map(other.hunks.map(({ at, lines }) => [at, lines]));
    return hunks.length > 0 && hunks.every(({ at, lines }) => made.get(at) === lines);
  });
}
