const SENTENCE_END = /[.!?;]+(?=\s|$)|\.{2,}|[。！？；\n]+/g;
const LIST_MARKER = /^(?:[-*•]|\d{1,2}[.)]|[a-zA-Z]\))\s*/;

export interface Sentence {
  text: string;
  isQuestion: boolean;
}

export function splitSentences(prose: string): Sentence[] {
  const sentences: Sentence[] = [];
  SENTENCE_END.lastIndex = 0;
  for (let start = 0; start < prose.length; ) {
    const found = SENTENCE_END.exec(prose);
    const end = found?.index ?? prose.length;
    const mark = found?.[0] ?? '';
    const text = prose.slice(start, end).trimStart().replace(LIST_MARKER, '');
    if (text.length > 1) sentences.push({ text, isQuestion: mark.includes('?') || mark.includes('？') });
    start = end + mark.length;
  }
  return sentences;
}
