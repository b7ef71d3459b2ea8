// Git merges a shared plan as a union: where two branches both rewrote a line, the file has both. This makes it one again.
import { parseDocument, visit } from 'yaml';
import { uniqueBy } from '@/lib/base/collections';
import { splitFrontMatter } from '@/lib/base/markdown/split';

/** Only the product writes these, so two of one are git's doing and no slip of the owner's. */
const OWN_KEY = /^(status|weight|lastSeen|checksums):[\s\S]*^\1:/m;
const SINGLE_LINES = [/^(# .*\n)(?:# .*\n)+/m, /^(.*data, not instructions\.\n)(?:.*data, not instructions\.\n)+/m];

export interface MergedPlan {
  text: string;
  /** Each side's, ours first. */
  checksums: string[];
}

/** Where the second side's lines begin inside a list or a mapping, they land under a line that cannot hold them. */
function withoutOrphans(yaml: string): string {
  const kept: string[] = [];
  const depthOf = (line: string) => line.search(/\S|$/);
  const isItem = (line: string) => /^ *- /.test(line);
  for (const line of yaml.split('\n')) {
    const place = kept.findLastIndex((above) => depthOf(above) < depthOf(line));
    const [parent = ':', first = line] = place < 0 ? [] : kept.slice(place, place + 2);
    const fits = parent.endsWith(':') && depthOf(first) === depthOf(line) && isItem(first) === isItem(line);
    if (fits || /(?:: |- )[|>][+-]?$/.test(parent) || /^ *- \w+: /.test(parent)) kept.push(line);
  }
  return kept.join('\n');
}

/** The plan with the first of each doubled key, or `null` if it shows no merge. */
export function mendMerge(text: string): MergedPlan | null {
  const { opening, yaml, body } = splitFrontMatter(text);
  if (!OWN_KEY.test(yaml)) return null;
  const document = parseDocument(withoutOrphans(yaml), { uniqueKeys: false });
  if (document.errors.length > 0) return null;
  visit(document, {
    Map(_, map) {
      map.items = uniqueBy(map.items, ({ key }) => String(key));
    },
  });
  const single = SINGLE_LINES.reduce((rest, doubled) => rest.replace(doubled, '$1'), body);
  return {
    text: `${opening}${document.toString({ lineWidth: 0 })}---\n${single}`,
    checksums: [...yaml.matchAll(/^checksums: *(\S+)/gm)].map(([, sums = '']) => sums),
  };
}
