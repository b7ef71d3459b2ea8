import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneLine } from '@/lib/base/files/markdown';
import { formatPlan, parsePlan, type StoredPlan } from './plan-format';

const hostile = fc.constantFrom(
  '---',
  '\n## Evidence\n',
  '```',
  '````',
  ' | ',
  '\\',
  '<img src=x>',
  '![a](b)',
  ': ',
  '# ',
  '> ',
  '更新',
  'word ',
);
const text = fc
  .array(fc.oneof(hostile, fc.string({ unit: 'grapheme' })), { maxLength: 6 })
  .map((parts) => oneLine(`a${parts.join('')}`));

test("a plan reads back as it was written, whatever the owner's text holds", () => {
  fc.assert(
    fc.property(text, text, text, (title, quote, session) => {
      const plan: StoredPlan = {
        id: 'loop-0123abcd',
        file: '/record/loop-0123abcd.md',
        planStatus: 'todo',
        kind: 'loop',
        title,
        gist: 'A gist',
        project: null,
        created: '2026-03-02T12:00:00.000Z',
        author: 'me',
        weight: 1,
        why: quote,
        change: { type: 'rule', file: 'rules', text: quote, citations: [title] },
        evidence: [
          {
            signal: 's1',
            session,
            harness: 'h',
            project: 'C:\\code\\a | b',
            at: '2026-03-01T09:00:00.000Z',
            quote,
            scripted: false,
          },
        ],
      };
      const written = formatPlan(plan, [], null);
      expect(parsePlan(written, plan.file, null)).toMatchObject(plan);
      expect(formatPlan(plan, [], written)).toBe(written);
    }),
    { seed: 20260302, numRuns: 300 },
  );
});
