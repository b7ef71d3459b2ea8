import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { SECRET } from './rule';

const SEPARATOR = '\n\0\n';

const config = {
  rules: rules
    // With this filter, the words "secretlint-disable" in a prompt would turn detection off.
    .filter(({ meta }) => !meta.id.includes('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
};

async function secretRanges(content: string): Promise<(readonly [number, number])[]> {
  const { messages } = await lintSource({
    source: { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' },
    options: { config, noPhysicFilePath: true },
  });
  // A message may quote the secret, so only its range is kept.
  return messages.map(({ range }) => range).sort((a, b) => a[0] - b[0]);
}

/** The texts without what secretlint finds in them. They are scanned as one, since each run has a fixed cost. */
export async function lintAway(texts: readonly string[]): Promise<string[]> {
  // It would drop a byte order mark at the very start, and shift every range.
  const ranges = await secretRanges(SEPARATOR + texts.join(SEPARATOR));
  let offset = SEPARATOR.length;
  let next = 0;
  return texts.map((text) => {
    let result = '';
    let position = 0;
    for (let range = ranges[next]; range && range[0] < offset + text.length; range = ranges[++next]) {
      const [start, end] = [range[0] - offset, range[1] - offset];
      if (start < 0 || end > text.length || end <= position || text.slice(start, end).includes(SECRET)) continue;
      if (start >= position) result += text.slice(position, start) + SECRET;
      position = end;
    }
    offset += text.length + SEPARATOR.length;
    return result + text.slice(position);
  });
}
