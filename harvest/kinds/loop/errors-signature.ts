// What stays the same when one error happens again in another session, folder or minute.

const MAX_LINE_LENGTH = 400;
const MAX_SIGNATURE_LENGTH = 120;
const MIN_WORDS = 3;
const MESSAGE_LINES = 3;
/** A message, and what a harness and a script runner print around it. */
const SHORT_OUTPUT_LINES = 12;

const anyOf = (patterns: RegExp[], flags = 'i') => new RegExp(patterns.map(({ source }) => source).join('|'), flags);

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one
const COLOUR_CODE = /\u001b\[[\d;]*m/g;

const STACK_FRAME = /^[ \t]*at .*\n?/gm;

/** A test that disagrees with the code is the day's ordinary work. */
const FAILED_ASSERTION = anyOf([
  /assert(ion)?(error|failed| failed|ionfailederror)|^e\s+assert |assertion .* failed/,
  /^(error: )?expect\(|^expected\b.*\b(to|but|got|received)\b|^expected:|snapshot .*mismatch|^--- fail:|^not ok \d/,
]);

/** Says that something failed, and not what. */
const SAYS_NOTHING = anyOf([
  /exit(ed)?( with)?( non-zero)? (code|status)|^exit \d|non-zero exit|elifecycle|command failed|^make(\[\d+\])?: \*\*\* \[/,
  /^npm (err!|error)( (code|errno|syscall|path|command|workspace|location|lifecycle|a complete log)\b|$)/,
  /^(error: )?(\w+ ){0,2}(failed|failure|errors?|aborted|interrupted|killed|terminated)[.!:]*$|timed out after/,
  /\b\d+ (failed|failing|errors?|problems?|passed)\b|could not compile|aborting due to|failed to compile|tests? failed/,
  /^(fail(ed)?|[✕×✗●❯>$]) |^(npm )?warn(ing)?\b|\bwarning:|^(hint|note|help|usage):|^traceback |^\d+ ?\|/,
  // The line of source that raised the error.
  /^throw |\b(throw new|raise) \w+\(/,
  /^(\[…\]|output:|wall time|chunk id|node\.js v|original token count)/,
]);
const NAMED_ERROR = anyOf(
  [/\b\w*(Error|Exception)( \[\w+\])?: \S/, /\b([Ee]rror|ERROR|fatal|FATAL|panic)\b[^:]{0,12}: \S/],
  '',
);
const SOUNDS_WRONG = anyOf([
  /\b(err(or)?|err_\w+|fatal|cannot|can't|couldn't|could not|unable to|failed to|denied|refused|missing|invalid|unknown)\b/,
  /not (found|recognized|installed|running|set|supported|defined|allowed)|no such|no module|does not exist|already (in use|exists)/,
]);
/** `ECONNREFUSED` says as much as a sentence. */
const SYSTEM_CODE = /\bE(?:ACCES|ADDR[A-Z]+|CONN[A-Z]+|MFILE|NOENT|NOSPC|NOTFOUND|PERM|TIMEDOUT)\b/;

/** A shell's or compiler's lead-in, which differs between harnesses and files. */
const LEAD_IN =
  /^(?:\(eval\):(?=cd)|\(eval\):\d+: |\S*\b(?:ba|z|da)?sh: (?:(?:eval: )?(?:line )?\d+: )?|\S+\.\w+[:(]\d+[\d:,)]*(?: -)? |E {2,})/;
/** Never the same twice, or tied to one machine: folders, times, hashes, positions, and what was redacted. */
const VOLATILE = anyOf(
  [
    /(?<![\w.@/-])(?:file:\/\/|~|[a-z]:)?[\\/](?:[^\s\\/'"`]+[\\/])+/,
    /\d{4}-\d\d-\d\d[T ][\d:._]+Z?|\b\d\d:\d\d:\d\d[.\d]*|\b\d+(?:\.\d+)? ?m?s\b/,
    /\b(?:0x)?(?=[a-f-]*\d)(?=[\d-]*[a-f])[\da-f][\da-f-]{6,}\b|(?<=\.[a-z]{1,4}):\d+:\d+|(?<=\bline )\d+|\[[a-z -]+\]/,
  ],
  'gi',
);
/** May differ between sightings of one error. It stays in the trigger if it never did. */
const SLOT = /((?<![\w.-])\d[\d.]*\b|(?<![\w./-])[\w./-]+\/[\w-]+\.[a-z]{1,4}\b|(?<=\*)[\w.-]+\.[a-z]{1,4}\b)/i;

export interface Signature {
  /** The same for every sighting of this error. */
  key: string;
  /** The line in pieces: those at odd places are slots. `*` stands for what is volatile. */
  pieces: string[];
}

/** An output with this little to say is taken for an error message, in any language and wording. */
function shortMessage(lines: readonly string[]): string | undefined {
  if (lines.length > SHORT_OUTPUT_LINES) return undefined;
  const telling = lines.filter((line) => !SAYS_NOTHING.test(line));
  if (telling.length > MESSAGE_LINES) return undefined;
  return telling.find((line) => /[^ -~]|: /.test(line)) ?? telling.at(-1);
}

/** The line of a failed command's output that says what went wrong, if one does. A failed assertion has none. */
export function tellingLine(output: string): string | undefined {
  // The indented lines of a traceback are source code.
  const noise = output.includes('Traceback (most recent call last)') ? /^ .*\n?/gm : STACK_FRAME;
  const lines = output
    .replace(COLOUR_CODE, '')
    .replace(noise, '')
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE_LENGTH).trim())
    .filter(Boolean);
  if (lines.some((line) => FAILED_ASSERTION.test(line))) return undefined;
  const first = (pattern: RegExp) => lines.find((line) => pattern.test(line) && !SAYS_NOTHING.test(line));
  return first(NAMED_ERROR) ?? first(SOUNDS_WRONG) ?? first(SYSTEM_CODE) ?? shortMessage(lines);
}

function shorten(line: string): string {
  if (line.length <= MAX_SIGNATURE_LENGTH) return line;
  return line.slice(0, MAX_SIGNATURE_LENGTH).replace(/ \S*$/, '');
}

/** `null` for a line that says too little to know it again. */
export function signatureOf(line: string): Signature | null {
  const pieces = shorten(line.replace(LEAD_IN, '').replace(/\s+/g, ' ').replace(VOLATILE, '*')).split(SLOT);
  const key = pieces
    .filter((_, place) => place % 2 === 0)
    .join('*')
    .toLowerCase();
  // Chinese and Japanese put no spaces between words.
  const words = key.match(/[\u3040-\u9fff]{2}|\p{L}{2,}/gu) ?? [];
  return words.length >= MIN_WORDS || (words.length > 1 && SYSTEM_CODE.test(line)) ? { key, pieces } : null;
}

/** The literal text or glob that matches each of these sightings of one error. */
export function triggerFor(signatures: readonly Signature[]): string {
  const [first] = signatures;
  const isShared = (piece: string, place: number) => signatures.every(({ pieces }) => pieces[place] === piece);
  return (first?.pieces ?? [])
    .map((piece, place) => (place % 2 === 0 || isShared(piece, place) ? piece : '*'))
    .join('')
    .replace(/\*+/g, '*')
    .replace(/^[\s*:]+|[\s*:]+$/g, '');
}
