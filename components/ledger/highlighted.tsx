/** `text` with each match of `pattern` marked. The pattern is a search's, for decomposed text. */
export function Highlighted({ text, pattern }: { text: string; pattern: string }) {
  if (pattern === '') return text;
  // Splitting on a group leaves the matches at the odd places.
  const parts = text.normalize('NFD').split(new RegExp(`(${pattern})`, 'iu'));
  return parts
    .map((part) => part.normalize())
    .map((part, index) =>
      index % 2 === 0 ? (
        part
      ) : (
        // biome-ignore lint/suspicious/noArrayIndexKey: a match has no identity but its place.
        <mark key={index} className="rounded-xs bg-warn/20 text-ink">
          {part}
        </mark>
      ),
    );
}
