// Adds and removes single entries in a JSON file that someone else keeps. Unlike `jsonc-parser`'s `modify`, it
// leaves every other character as it is, comments and the layout of the neighbouring entries included.
import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';
import { PantryError } from '@/lib/base/errors';
import { parseJsonc } from './jsonc';

function treeOf(text: string, file: string): Node | undefined {
  parseJsonc(text, file);
  return parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
}

const endOf = (node: Node) => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = '') => text.slice(0, from) + added + text.slice(to);

/** Where the comma after this entry is, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function append(text: string, container: Node, key: string | null, value: unknown): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const contentEnd = text.slice(0, closer).trimEnd().length;
  const label = key === null ? '' : `${JSON.stringify(key)}: `;
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const isOneLine = !text.slice(container.offset, closer).includes('\n');
  const outer = indentAt(text, container.offset);

  let added = ` ${label}${JSON.stringify(value)}`;
  if (!last || !isOneLine)
    added = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', `\n${outer}${unit}`);
  if (hasTrailingComma) added += ',';
  if (!last && isOneLine) added += `\n${outer}`;
  const appended = splice(text, contentEnd, contentEnd, added);
  return last && !hasTrailingComma ? splice(appended, endOf(last), endOf(last), ',') : appended;
}

function cut(text: string, entry: Node): string {
  const siblings = entry.parent?.children ?? [];
  const ownComma = commaAfter(text, entry);
  const previous = siblings[siblings.indexOf(entry) - 1];
  let rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  // A line comment before the entry needs its newline, unless another follows the entry.
  const start = text.slice(0, entry.offset).trimEnd().length;
  const keepsNewline = text.slice(start, entry.offset).includes('\n') && !/^[ \t]*\n/.test(rest.slice(endOf(entry)));
  rest = splice(rest, keepsNewline ? entry.offset : start, endOf(entry));
  const previousComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return previousComma === undefined ? rest : splice(rest, previousComma, previousComma + 1);
}

function wrongType(text: string, file: string, node: Node, keys: JSONPath, expected: string): PantryError {
  const line = text.slice(0, node.offset).split('\n').length;
  const place = keys.length > 0 ? `"${keys.join('.')}"` : 'the whole file';
  return new PantryError('invalid', `${file}, line ${line}: expected ${place} to be an ${expected}.`);
}

export function valueAt(text: string, file: string, keys: JSONPath): unknown {
  return keys.reduce<unknown>(
    (value, key) => (typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined),
    parseJsonc(text, file),
  );
}

/** Sets the value at `keys`, making the objects on the way. A last key of `-1` appends to an array. */
export function withValue(text: string, file: string, keys: JSONPath, value: unknown): string {
  const root = treeOf(text, file);
  if (!root) return withValue(`${text.trim() && `${text.trimEnd()}\n`}{}\n`, file, keys, value);
  const key = keys.at(-1) ?? '';
  const outer = keys.slice(0, -1);
  const container = findNodeAtLocation(root, outer);
  if (!container) return withValue(text, file, outer, typeof key === 'number' ? [value] : { [key]: value });
  const expected = typeof key === 'number' ? 'array' : 'object';
  if (container.type !== expected) throw wrongType(text, file, container, outer, expected);
  if (typeof key === 'number') return append(text, container, null, value);
  const old = findNodeAtLocation(root, keys);
  return old?.parent ? withValue(cut(text, old.parent), file, keys, value) : append(text, container, key, value);
}

/** Removes the value at `keys`, and each container that this leaves with nothing in it, not even a comment. */
export function withoutValue(text: string, file: string, keys: JSONPath): string {
  const root = treeOf(text, file);
  const node = root && findNodeAtLocation(root, keys);
  if (!node) return text;
  if (!node.parent) return splice(text, node.offset, endOf(node)).trim() === '' ? '' : text;
  const entry = node.parent.type === 'property' ? node.parent : node;
  const rest = cut(text, entry);
  const isEmptied = /^[[{]\s*[\]}]/.test(rest.slice(entry.parent?.offset));
  return isEmptied ? withoutValue(rest, file, keys.slice(0, -1)) : rest;
}
