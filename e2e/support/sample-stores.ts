// An adapter keeps stores written by the real program as `fixtures/<release>/home`, with what was typed beside them.
import fs from 'node:fs';
import path from 'node:path';
import { harnesses } from '@/adapters';
import { listFolder } from '@/lib/base/files/text';
import { packageRoot } from './environment';

export interface ExpectedSession {
  id: string;
  project: string;
  parent: string | null;
  forkOf: string | null;
  prompts: string[];
  /** Typed into a rejection. */
  feedback?: string[];
  headless?: boolean;
}

export interface SampleStore {
  harness: string;
  release: string;
  home: string;
  sessions: ExpectedSession[];
}

export const sampleStores: SampleStore[] = harnesses.flatMap(({ id }) => {
  const fixtures = path.join(packageRoot, 'adapters', id, 'fixtures');
  return listFolder(fixtures).flatMap((release) => {
    const expected = path.join(fixtures, release, 'expected.json');
    if (!fs.existsSync(expected)) return [];
    const { sessions } = JSON.parse(fs.readFileSync(expected, 'utf8'));
    return [{ harness: id, release, home: path.join(fixtures, release, 'home'), sessions }];
  });
});

export function copySample({ home }: SampleStore, userHome: string): void {
  fs.cpSync(home, userHome, { recursive: true });
}

/** Every file and folder under `folder`, with each file's bytes and time. */
export function snapshotOf(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    names.map((name) => {
      const stats = fs.statSync(path.join(folder, name));
      return [name, stats.isFile() ? `${stats.mtimeMs} ${fs.readFileSync(path.join(folder, name), 'base64')}` : ''];
    }),
  );
}
