/** Someone's text as one line, with no control characters. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

/** Someone's text as one line of Markdown that renders as that text: no links, images, HTML or emphasis. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>|~&]|^[#+-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

export function unescapeMarkdown(text: string): string {
  return text.replace(/\\([\\`*[\]<>|~&#+_-])/g, '$1');
}

/** Someone's text as inline code, whatever backticks it holds. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}
