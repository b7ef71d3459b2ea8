import fs from 'node:fs';
import path from 'node:path';
import { codeBlock } from '@/lib/base/files/markdown';
import { plainText } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';

/** Each `{{section}}` is filled by lines in a fence that none of them can close. */
export function fillSections(prompt: string, sections: Record<string, string[]>): string {
  return prompt.replace(/\{\{(\w+)\}\}/g, (_, name: string) =>
    sections[name]?.length ? codeBlock(sections[name], 'data') : 'None.',
  );
}

/** The same for one of the package's Markdown prompts. */
export function fillPrompt({ packageRoot }: Pantry, file: string, sections: Record<string, string[]>): string {
  return fillSections(plainText(fs.readFileSync(path.join(packageRoot, file), 'utf8')), sections);
}
