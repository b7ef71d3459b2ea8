import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clausesOf } from './clauses';
import { VOCABULARIES } from './languages';
import { ownProse } from './prose';
import { coverage, featuresOf, SAME_REQUEST, similarity } from './similarity';
import { CONVENTIONS } from './vocabulary/conventions';
import { english } from './vocabulary/english';
import { JOBS } from './vocabulary/jobs';

const jobsOf = (prompt: string) => clausesOf(prompt).flatMap(({ job }) => job || []);

describe('clauses', () => {
  it.each<[string, string[]]>([
    ['ok, commit, push and then open a PR', ['commit', 'push', 'open-pr']],
    [
      'Time to cut a release: changelog updated, version number bumped, please',
      ['release', 'changelog', 'bump-version'],
    ],
    ['I need the changelog updated', ['changelog']],
    ['the docs need updating', ['update-docs']],
    ['get the branch rebased', ['update-branch']],
    ['changelog updated, version bumped', []],
    ['I have the docs updated', []],
    ['add an entry to the changelog', ['changelog']],
    ['lint and tests are failing', ['fix-lint']],
    ["don't commit or push", ['no-unasked-commit']],
    ['when I commit and push, nothing happens', []],
    ['merge main into this branch', ['update-branch']],
    ['merge this into main', ['merge-pr']],
    ['fix the deploy button', []],
    ['look at https://example.com/team/issues/41', ['start-issue']],
    ['変更をコミットしてPRを作成してください', ['commit', 'open-pr']],
    ['CIが落ちているので直して', ['fix-ci']],
    ['提交代码并推送到远程', ['commit', 'push']],
    ['커밋하지 마세요', ['no-unasked-commit']],
    ['no hagas commit sin preguntar', ['no-unasked-commit']],
    ['Bitte die Tests ausführen', ['run-tests']],
    ['запусти тесты', ['run-tests']],
    ['roda os testes', ['run-tests']],
    ['lance les tests stp', ['run-tests']],
  ])('of "%s" ask for %j', (prompt, jobs) => {
    expect(jobsOf(prompt)).toEqual(jobs);
  });

  it('keep a real word that is one slip from a listed one', () => {
    expect(clausesOf('batch the form')[0]).toMatchObject({ action: 'batch', terms: ['form'] });
  });

  it('can be read from any text', () => {
    const pieces = fc.constantFrom(
      '`',
      '"',
      '```',
      '\n',
      ' ',
      ':',
      '<a>',
      'して',
      '把',
      '하지 마',
      'no ',
      'and ',
      '😀',
      '\ud800',
    );
    const text = fc.array(fc.oneof(pieces, fc.string({ unit: 'grapheme' }))).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (prompt) => clausesOf(prompt).every(({ quote }) => quote.length > 0)),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe('the vocabulary', () => {
  const allJobs = [...CONVENTIONS, ...JOBS];
  const concepts = new Set([...Object.keys(english.actions), ...Object.keys(english.things), 'ticket']);

  it.each(allJobs)('reads "$gist" as the job that it describes', ({ id, gist, steps }) => {
    expect([...new Set(jobsOf(gist))]).toEqual(steps ?? [id]);
  });

  it('uses only concepts that English defines', () => {
    const inLanguages = VOCABULARIES.flatMap(({ actions, things }) => [
      ...Object.keys(actions),
      ...Object.keys(things),
    ]);
    const inJobs = allJobs.flatMap(({ forms }) => forms.join(' ').match(/\w+/g) ?? []);
    expect([...inLanguages, ...inJobs].filter((concept) => !concepts.has(concept))).toEqual([]);
  });
});

describe('the owner’s own prose', () => {
  it.each([
    ['a fence', 'why?\n```\nSECRET words\n```\nthanks'],
    ['a fence left open', 'why?\n```\nSECRET words'],
    ['quoted lines', 'why?\n> SECRET words\n> more'],
    ['a stack trace', 'why?\nTypeError: SECRET\nsome SECRET words\n    at run (a.js:1:1)'],
    ['a quoted passage', 'why does it say "these SECRET words are not mine"?'],
    ['an introduced message', 'why? Here is the email: SECRET words.\nMore SECRET words.'],
    ['an email of two paragraphs', 'why? reply to this email:\nHi,\n\nplease send the SECRET words'],
    ['an email that is pointed to', 'why? Summarise the email below. SECRET words are late.'],
    ['a chat message', 'why? Slack from Bob: can you send the SECRET words'],
    ['a chat line', 'why?\nBob Stone 10:32 AM\nsend the SECRET words'],
    ['an email with headers', 'why?\nFrom: Bob\nSubject: SECRET\n\nsend the SECRET words'],
    ['an email with only a greeting', 'why?\n\nHi team,\nsend the SECRET words'],
    ['an email that comes first', 'Send the SECRET words.\n\nwhy is the email above so rude?'],
    ['a Japanese email', 'why? このメールに返信して：\nSECRETを送ってください'],
    ['a tagged block', 'why? <ticket>SECRET words</ticket>'],
    ['a pasted document', 'why?\n# Plan\nSECRET words\n## Steps\nmore'],
    ['a Japanese quotation', 'why? 「このSECRETの文章は他の人が書きました」'],
  ])('leaves out %s', (_, prompt) => {
    expect(ownProse(prompt)).toMatch(/^why/);
    expect(ownProse(prompt)).not.toContain('SECRET');
  });

  it('goes on after a paste', () => {
    expect(ownProse('I got this error:\nthe disk is full\n\nfix it and open a PR')).toContain('open a PR');
    expect(ownProse('answer this email:\nPay us.\n\nRegards,\nBob\n\nKeep it short')).toContain('Keep it short');
    expect(ownProse('As I said: use tabs')).toContain('use tabs');
  });
});

describe('similarity', () => {
  it.each([
    ['open a PR', 'プルリクエストを作って', true],
    ['rotate the signing keys', 'please rotate our signing keys', true],
    ['rotate the signing keys', 'delete the signing keys', false],
    ['use pnpm, not npm', 'use npm, not pnpm', false],
    ['commit the changes', "don't commit the changes", false],
  ])('of "%s" and "%s" reaches the bar: %s', (a, b, isSame) => {
    expect(similarity(a, b) >= SAME_REQUEST).toBe(isSame);
  });

  it('finds a request among the many things that a file says', () => {
    const rules = featuresOf(
      '# Rules\n\n- **Never** log card numbers.\n- Use when the user asks to open a pull request.',
    );
    expect(coverage(featuresOf('never log card numbers'), rules)).toBe(1);
    expect(coverage(featuresOf('create a PR'), rules)).toBe(1);
    expect(coverage(featuresOf('deploy to staging'), rules)).toBe(0);
  });
});
