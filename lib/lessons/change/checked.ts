// What was typed for a lesson, checked and made fit to store.
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import { isInside } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames } from '@/lib/core/privacy/names';
import { redactText } from '@/lib/core/privacy/redact';
import { LESSON_TYPES, type LessonType, type Trigger } from '../files/lesson';

const MAX_TEXT_LENGTH = 4000;

/** Hooks see the text as it is, so what may not be stored becomes `*`: with a placeholder, it would never match. */
function storedMatch(pantry: Pantry, checkout: string, { on, match }: Trigger): string {
  const portable = match
    .replaceAll(checkout + path.sep, on === 'file' ? '' : '*')
    .replaceAll(pantry.userHome + path.sep, '*');
  const stored = maskNames(redactText(pantry, portable)).replace(/\[[a-z]+\]/g, (word) =>
    match.includes(word) ? word : '*',
  );
  return oneLine(stored);
}

export function checkedTrigger(pantry: Pantry, checkout: string, { on, match: typed }: Trigger): Trigger {
  // A shell takes only straight quotes away.
  const match = typed.replace(/^“([^“”]*)”$/, '$1');
  if (match.trim() === '') throw new PantryError('usage', `The ${on} trigger is empty. Give it text to match.`);
  if (on === 'file' && path.isAbsolute(match) && !isInside(checkout, match)) {
    throw new PantryError('usage', `${match} is outside the project. A file trigger is relative to it.`);
  }
  return { on, match: storedMatch(pantry, checkout, { on, match }) };
}

export function checkedType(typed: string): LessonType {
  const type = LESSON_TYPES.find((known) => known === typed.toLowerCase());
  if (!type) throw new PantryError('usage', `There is no type "${typed}". Use ${LESSON_TYPES.join(', ')}.`);
  return type;
}

export function cleanText(pantry: Pantry, checkout: string, text: string): string {
  return maskNames(redactText(pantry, text.replaceAll(checkout + path.sep, ''))).trim();
}

export function checkedText(pantry: Pantry, checkout: string, text: string): string {
  if (text.trim() === '') throw new PantryError('usage', 'The lesson is empty. Say what was learned.');
  if (text.length > MAX_TEXT_LENGTH) {
    throw new PantryError('usage', `A lesson holds up to ${MAX_TEXT_LENGTH} characters. Point to a file for the rest.`);
  }
  return cleanText(pantry, checkout, text.replace(/\r\n?/g, '\n'));
}
