const MARKUP = /[\\`*[\]<>|~&]|^[#+-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** Such as an id or a time, of which a plan may list thousands. */
const PLAIN = /^[a-z\d/][a-z\d/:.-]*$/i;

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Someone's text as one line, with no control characters. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/** Someone's text as one line of Markdown that renders as that text: no links, images, HTML or emphasis. */
export function escapeMarkdown(text: string): string {
  return PLAIN.test(text) ? text : oneLine(text).replace(MARKUP, '\\$&');
}

export function unescapeMarkdown(text: string): string {
  return text.replace(/\\([\\`*[\]<>|~&#+_-])/g, '$1');
}

/** Someone's text as inline code, whatever backticks it holds. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  const longestRun = longestBacktickRun(line);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** The texts that stand between backticks. */
export const codeSpansIn = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);

/**
 * Someone's text for a file that an agent reads: like `escapeMarkdown`, but inline code stays code. Harnesses run
 * a command written as !`…` and import a file written as @path, so both are defused.
 */
export function escapeForAgent(text: string): string {
  return oneLine(text)
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : part.replace(MARKUP, '\\$&').replace(/(?<!\S)@/g, '\\@')))
    .join('')
    .replaceAll('!`', '! `');
}

/** Lines as a fenced block that none of them can close. */
export function codeBlock(lines: readonly string[], language = ''): string {
  const text = lines.join('\n');
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}
