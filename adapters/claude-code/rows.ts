// Rows are narrowed field by field: a schema for each would take longer than parsing them does.
import { isRecord } from '@/lib/base/files/schema';

export type Row = Record<string, unknown>;

const NOTHING: Row = {};

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function asRow(value: unknown): Row {
  return isRecord(value) ? value : NOTHING;
}

export function blocksOf(content: unknown, type: string): Row[] {
  return Array.isArray(content) ? content.filter((block): block is Row => isRecord(block) && block.type === type) : [];
}

/** Content is a string, or a list of blocks. */
export function textsOf(content: unknown): string[] {
  return typeof content === 'string' ? [content] : blocksOf(content, 'text').flatMap(({ text }) => asText(text) ?? []);
}
