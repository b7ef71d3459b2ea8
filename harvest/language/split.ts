const SENTENCE_END = /[.!?;]+(?=\s|$)|\.{2,}|[。！？；\n]+/g;
const LIST_MARKER = /^\s*(?:[-*•]|\d{1,2}[.)]|[a-zA-Z]\))?\s*/;

export interface Sentence {
  text: string;
  isQuestion: boolean;
}

export function splitSentences(prose: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  const close = (end: number, mark: string) => {
    const text = prose.slice(start, end).replace(LIST_MARKER, '');
    if (text.length > 1) sentences.push({ text, isQuestion: /[?？]/.test(mark) });
    start = end + mark.length;
  };
  for (const mark of prose.matchAll(SENTENCE_END)) close(mark.index, mark[0]);
  close(prose.length, '');
  return sentences;
}
