const HEADER = /^([ \t]*)\*\*\* (?:(Add|Update|Delete) File|Move to): (.+)$/gm;

/** The files that an `apply_patch` text adds, changes, deletes or moves to. The whole patch may be indented. */
export function patchedFiles(patch: string): string[] {
  let contextIndent = Number.POSITIVE_INFINITY;
  return [...patch.matchAll(HEADER)].flatMap(([, indent = '', verb, file = '']) => {
    // Within an update, a line that is indented further is the file's own text.
    if (verb && indent.length >= contextIndent) return [];
    if (verb) contextIndent = verb === 'Update' ? indent.length + 1 : Number.POSITIVE_INFINITY;
    return file.trim();
  });
}
