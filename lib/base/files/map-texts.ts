import { isRecord } from './schema';

/** A copy of JSON data with each text changed. `key` is the nearest one above the text. */
export function mapTexts<T>(value: T, change: (text: string, key: string) => string): T {
  const walk = (item: unknown, key: string): unknown => {
    if (typeof item === 'string') return change(item, key);
    if (Array.isArray(item)) return item.map((element) => walk(element, key));
    return isRecord(item)
      ? Object.fromEntries(Object.entries(item).map(([name, one]) => [name, walk(one, name)]))
      : item;
  };
  return walk(value, '') as T;
}
