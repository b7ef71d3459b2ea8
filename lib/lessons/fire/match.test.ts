import { describe, expect, it } from 'vitest';
import type { TriggerOn } from '../files/lesson';
import { matcherOf } from './match';

const matches = (on: TriggerOn, match: string, text: string) => matcherOf([{ on, match }])({ on, text });

describe('a trigger', () => {
  it.each<[TriggerOn, string, string]>([
    ['error', 'No such table', 'sqlite: no  such\ttable: users'],
    ['error', 'Error: no such table', '\u001b[31mError:\u001b[0m no such table'],
    ['error', "Cannot find module '*/client'", "Cannot find module '/srv/app/client'"],
    ['error', 'expected (a|b)+', 'expected (a|b)+ here'],
    ['command', 'git push', 'cd app && git push origin main'],
    ['command', 'docker * up', 'docker compose up -d'],
    ['topic', 'migration', 'Squash the Migrations, please'],
    ['topic', '迁移', '请先运行迁移脚本'],
    ['file', '*.sql', 'db/migrations/0001.sql'],
    ['file', 'src/**/*.{ts,tsx}', 'src/page.tsx'],
    ['file', 'src/generated/', 'src/generated/deep/client.ts'],
    ['file', 'app/[id]/page.tsx', 'app/[id]/page.tsx'],
    ['file', 'src\\db\\?.ts', './src/db/a.ts'],
  ])('on %s "%s" matches "%s"', (on, match, text) => {
    expect(matches(on, match, text)).toBe(true);
  });

  it.each<[TriggerOn, string, string]>([
    ['error', 'foo.*bar', 'fooXbar'],
    ['error', '.*', 'Any sentence.'],
    ['error', '^Error', 'Error'],
    ['error', 'cannot * module', 'cannot start\nthe module'],
    ['command', 'npm install', 'pnpm install'],
    ['topic', 'auth', 'Credit the author'],
    ['file', 'src/*.ts', 'src/deep/a.ts'],
    ['file', 'src/*.ts', 'other/src/a.ts'],
    ['file', '*.ts', '../elsewhere/a.ts'],
    ['file', '(a|b).ts', 'a.ts'],
  ])('on %s "%s" does not match "%s"', (on, match, text) => {
    expect(matches(on, match, text)).toBe(false);
  });

  it('ends on patterns that would keep a regular expression busy for years', () => {
    expect(matches('error', '(a+)+$', `${'a'.repeat(50_000)}!`)).toBe(false);
    expect(matches('command', `${'a*'.repeat(40)}b`, `b ${'a'.repeat(50_000)}`)).toBe(false);
    expect(matches('file', `${'**/a*'.repeat(30)}${'{a,b}'.repeat(40)}c`, `${'aaaa/'.repeat(60)}x`)).toBe(false);
  });
});
