import fs from 'node:fs';
import path from 'node:path';
import type { Happening, ScriptedSession } from '@/lib/harness/store';

const START = Date.parse('2026-03-01T10:00:00Z');

/** A session on the given day of March. A step given as text is a prompt. */
export function sessionOn(day: number, cwd: string, ...steps: (string | Happening)[]): ScriptedSession {
  return {
    id: `session-${day}`,
    cwd,
    steps: steps.map((step, place) => ({
      at: START + (day - 1) * 86_400_000 + place * 1000,
      ...(typeof step === 'string' ? { type: 'prompt', form: 'prompt', text: step } : step),
    })),
  };
}

/** The files under a folder whose bytes hold this text, in any letter case. */
export function filesHolding(folder: string, text: string): string[] {
  return fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const file = path.join(folder, name);
    return fs.statSync(file).isFile() && fs.readFileSync(file, 'latin1').toLowerCase().includes(text.toLowerCase());
  });
}

export function removeIndex(home: string): void {
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(path.join(home, `index.db${suffix}`), { force: true });
}
