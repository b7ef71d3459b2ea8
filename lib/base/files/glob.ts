// Glob libraries compile to regular expressions and let some of their syntax through. A pattern here may come from a
// stranger's repository, so it is matched directly, in time proportional to pattern × path.

const MAX_ALTERNATIVES = 64;
const MAX_BRACES = 16;
/** Braces with no others inside: a range such as `{1..3}`, or a list. */
const INNERMOST_CHOICE = /\{(?:(\w)\.\.(\w)|([^{},]*,[^{}]*))\}/;

/** Whether `items` fit `pattern`, in which `star` stands for any run of items. */
function fits(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  isSame: (expected: string, item: string) => boolean,
): boolean {
  let next = 0;
  let lastStar = -1;
  let afterStar = 0;
  for (let index = 0; index < items.length; ) {
    const expected = pattern[next];
    if (expected === star) {
      lastStar = next++;
      afterStar = index;
    } else if (expected !== undefined && isSame(expected, items[index] ?? '')) {
      next++;
      index++;
    } else if (lastStar >= 0) {
      next = lastStar + 1;
      index = ++afterStar;
    } else return false;
  }
  while (pattern[next] === star) next++;
  return next === pattern.length;
}

const isSameCharacter = (expected: string, character: string) => expected === '?' || expected === character;
const isSameName = (expected: string, name: string) => fits(expected, name, '*', isSameCharacter);

function charactersBetween(...ends: string[]): string[] {
  const codes = ends.map((end) => end.charCodeAt(0));
  const first = Math.min(...codes);
  return Array.from({ length: Math.max(...codes) - first + 1 }, (_, step) => String.fromCharCode(first + step));
}

function expandInnermost(glob: string): string[] {
  const braces = INNERMOST_CHOICE.exec(glob);
  if (!braces) return [glob];
  const { 0: whole, 1: from = '', 2: to = '', 3: list, index } = braces;
  const choices = list?.split(',', MAX_ALTERNATIVES) ?? charactersBetween(from, to);
  return choices.map((choice) => glob.slice(0, index) + choice.trim() + glob.slice(index + whole.length));
}

function expandBraces(glob: string): string[] {
  let globs = [glob];
  for (let round = 0; round < MAX_BRACES && globs.some((one) => INNERMOST_CHOICE.test(one)); round++)
    globs = [...new Set(globs.flatMap(expandInnermost))].slice(0, MAX_ALTERNATIVES);
  return globs;
}

/**
 * Whether a relative path with forward slashes matches, as in `.gitignore`: a pattern with no slash matches at any
 * depth, and a folder matches all that it holds. Brackets are literal, since routes such as `[id]` use them.
 */
export function matchesGlob(glob: string, file: string): boolean {
  const names = file.split('/');
  return expandBraces(glob).some((one) => {
    const parts = one.split('/').filter((part) => part !== '' && part !== '.');
    if (parts.length === 0) return false;
    const isAnchored = one.slice(0, -1).includes('/');
    // `docs/*` names the files in that folder, and not those further down.
    const below = isAnchored && parts.at(-1) === '*' ? [] : ['**'];
    return fits([...(isAnchored ? [] : ['**']), ...parts, ...below], names, '**', isSameName);
  });
}
