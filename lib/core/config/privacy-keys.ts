// Other unknown keys are ignored. One that was meant to keep something private must not pass in silence.
import { PantryError } from '@/lib/base/errors';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { isRecord } from '@/lib/base/files/schema';
import { readText } from '@/lib/base/files/text';
import { whyNoFolder } from './marked-folders';

const MEANT_FOR_PRIVACY = /^(?:excl|priv|pr[oj]{2}|d[eny]{2}[yine]|ignor|redact|forg[eo]t)/i;
const MARK_OR_NOTE = /^(?:excluded|private|\/\/.*|[_$]?comment|note)$/i;
const EXAMPLE = '"deny": ["Initech"] or "projects": { "~/clients": { "excluded": true } }';

function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}

const entriesIn = (file: string) => entriesOf(parseJsonc(readText(file) ?? '', file));

function refuse(file: string, reason: string): never {
  throw new PantryError('invalid', `${file}: ${reason}`);
}

function checkProjects(file: string, projects: unknown): void {
  for (const [folder, marks] of entriesOf(projects)) {
    const reason = whyNoFolder(folder);
    if (reason) refuse(file, `"${folder}" in "projects" ${reason}. Write the folder's whole path.`);
    const [unknown] = entriesOf(marks).find(([key]) => !MARK_OR_NOTE.test(key)) ?? [];
    if (unknown !== undefined)
      refuse(file, `"${unknown}" does nothing for "${folder}". A project can be "excluded" or "private".`);
  }
}

/** Throws if the owner's config has a privacy setting that would have no effect. */
export function checkPrivacyKeys(file: string): void {
  for (const [key, value] of entriesIn(file)) {
    if (key.toLowerCase() === 'projects') checkProjects(file, value);
    else if (key.toLowerCase() !== 'deny' && MEANT_FOR_PRIVACY.test(key))
      refuse(file, `"${key}" is no setting, and would keep nothing private. Write ${EXAMPLE}.`);
  }
}

/** A project's settings are committed, so a word denied there would be published by that very file. */
export function refusePrivacyKeys(file: string): void {
  const [key] = entriesIn(file).find(([name]) => MEANT_FOR_PRIVACY.test(name)) ?? [];
  if (key) refuse(file, `"${key}" has no effect in this file. Write ${EXAMPLE} in the data folder's config.json.`);
}
