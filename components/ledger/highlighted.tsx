/** `text` with each word of `query` marked. */
export function Highlighted({ text, query }: { text: string; query: string }) {
  const words = query.split(/\s+/).filter(Boolean);
  if (words.length === 0) return text;
  const literals = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  // Splitting on a group leaves the matches at the odd places.
  return text.split(new RegExp(`(${literals.join('|')})`, 'i')).map((part, index) =>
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
