// Finds front matter and fenced code by lines, for hooks and other places that cannot afford the parser in `tree.ts`.

const FRONT_MATTER = /^(\s*---[ \t]*\r?\n)((?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/;
const FENCE = /^\s*(?:[-*+]\s+)?(`{3,}|~{3,})[^`]*$/;

export interface Split {
  /** The text up to `yaml`. Empty if there is no front matter. */
  opening: string;
  yaml: string;
  body: string;
}

export interface MarkdownLine {
  text: string;
  /** A `fence` opens or closes a block of `code`. */
  place: 'body' | 'fence' | 'code';
}

export function splitFrontMatter(text: string): Split {
  const [whole = '', opening = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  return { opening, yaml, body: text.slice(whole.length) };
}

/** A fence that is never closed runs to the end. */
export function markdownLines(body: string): MarkdownLine[] {
  let openFence: string | undefined;
  return body.split('\n').map((text) => {
    const fence = FENCE.exec(text)?.[1];
    if (openFence && !fence?.startsWith(openFence)) return { text, place: 'code' };
    if (!fence) return { text, place: 'body' };
    openFence = openFence ? undefined : fence;
    return { text, place: 'fence' };
  });
}
