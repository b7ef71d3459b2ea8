import { Document, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import { newerVersion, PantryError } from '../errors';
import { splitFrontMatter } from '../markdown/split';
import { describeIssue, FORMAT_VERSION, matchCase, versionOf } from './schema';

export interface MarkdownFile {
  /** Edit this to keep the comments and unknown keys. */
  frontMatter: Document;
  body: string;
}

/** Splits text from `readText`. With no front matter the document is empty. An error names the file and line. */
export function parseMarkdown(text: string, file: string): MarkdownFile {
  const { opening, yaml, body } = splitFrontMatter(text);
  if (!opening) return { frontMatter: new Document({}), body };
  const frontMatter = parseDocument(yaml);
  const [error] = frontMatter.errors;
  if (!error) return { frontMatter, body };
  const line = opening.split('\n').length - 1 + (error.linePos?.[0].line ?? 1);
  throw new PantryError('invalid', `${file}, line ${line}: ${error.message.split(' at line ')[0]}.`);
}

export function readFields<T>({ frontMatter }: MarkdownFile, schema: z.ZodMiniType<T>, file: string): T {
  const value = matchCase(frontMatter.toJS() ?? {}, schema);
  if (versionOf(value) > FORMAT_VERSION) throw newerVersion(file, versionOf(value));
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new PantryError('invalid', `${file}, front matter: ${describeIssue(parsed.error)}.`);
  return parsed.data;
}

/** Sets keys, whatever letter case the file has them in. `undefined` removes one. */
export function setFields({ frontMatter }: MarkdownFile, fields: Record<string, unknown>): void {
  const written = Object.keys(frontMatter.toJS() ?? {});
  for (const [name, value] of Object.entries(fields)) {
    const key = written.find((candidate) => candidate.toLowerCase() === name.toLowerCase()) ?? name;
    if (value !== undefined) frontMatter.set(key, frontMatter.createNode(value, { aliasDuplicateObjects: false }));
    else if (written.includes(key)) frontMatter.delete(key);
  }
}

export function formatMarkdown({ frontMatter, body }: MarkdownFile): string {
  return `---\n${frontMatter.toString({ lineWidth: 0 })}---\n${body}`;
}
