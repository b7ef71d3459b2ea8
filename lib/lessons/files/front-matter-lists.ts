// Edits to the lists in a lesson's front matter, made on its syntax tree so that comments and unknown keys stay.
import { type Document, isMap, isScalar, isSeq, YAMLMap, YAMLSeq } from 'yaml';
import { asTexts } from './lesson-file';

function keyIn(map: YAMLMap, name: string): unknown {
  const spellings = [name, name.replace(/s$/, '')];
  const pair = map.items.find(({ key }) => spellings.includes(String(isScalar(key) ? key.value : key).toLowerCase()));
  return pair?.key ?? name;
}

function childMap(parent: YAMLMap, name: string): YAMLMap {
  const child = parent.get(keyIn(parent, name), true);
  if (isMap(child)) return child;
  const created = new YAMLMap();
  parent.set(keyIn(parent, name), created);
  return created;
}

/** The list at `keys`, made if it is missing. A single value becomes a list of one. */
function listAt(frontMatter: Document, keys: readonly string[]): YAMLSeq {
  const root = isMap(frontMatter.contents) ? frontMatter.contents : new YAMLMap();
  frontMatter.contents = root;
  const parent = keys.slice(0, -1).reduce(childMap, root);
  const key = keyIn(parent, keys.at(-1) ?? '');
  const value: unknown = parent.get(key, true);
  if (isSeq(value)) return value;
  const list = new YAMLSeq();
  if (isMap(value) || (isScalar(value) && value.value !== null)) list.add(value);
  parent.set(key, list);
  return list;
}

/** Returns whether any was new. */
export function addToList(frontMatter: Document, keys: readonly string[], texts: readonly string[]): boolean {
  if (texts.length === 0) return false;
  const list = listAt(frontMatter, keys);
  const present = asTexts(list.toJSON());
  if (present.length === 0) list.flow = false;
  const missing = texts.filter((text) => !present.includes(text));
  for (const text of missing) list.add(frontMatter.createNode(text));
  return missing.length > 0;
}

/** Returns whether it was there. */
export function removeFromList(frontMatter: Document, keys: readonly string[], text: string): boolean {
  const list = listAt(frontMatter, keys);
  const values: unknown[] = list.toJSON();
  list.items = list.items.filter((_, index) => asTexts(values[index])[0] !== text);
  return list.items.length < values.length;
}
