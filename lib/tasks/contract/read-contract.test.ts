import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Contract, emptyContract, isPlaceholder } from './contract';
import { emptyPlanText } from './plan-file';
import { readContract } from './read-contract';
import { withContract } from './write-contract';

const LOGIN = { ...emptyContract(), goal: 'Login works', checks: ['npm test'] };

describe('a done: section written by hand', () => {
  test.each([
    ['on one line', 'done: Login works'],
    ['on the next line', 'done:\nLogin works\n'],
    ['wrapped over two lines', 'done: Login\n  works\n'],
    ['in other letter case, in bold', '**DONE:** Login works'],
    ['as a list item', '- done: Login works'],
    ['under a heading', '# Plan\n\n## Done\n\n- [ ] Login works\n\n## Notes\n\nSomething else'],
    ['under an underlined heading', 'Definition of done\n---\nLogin works'],
    ['in a heading', '## done: Login works'],
    ['in the front matter', '---\ndone: "Login works" # agreed\nstatus: doing\n---\nNotes'],
    ['as a block in the front matter', '---\nDone: >\n  Login\n  works\nstatus: doing\n---\n'],
    ['added to the end of the empty plan', `${emptyPlanText('A')}Login works\n`],
    ['as a second section, after an empty one', `${emptyPlanText('A')}\n## Notes\n\ndone: Login works\n`],
    ['under a placeholder that was left in', 'done: TODO\nLogin works'],
  ])('reads %s', (_, plan) => {
    expect(readContract(plan)).toEqual({ ...emptyContract(), goal: 'Login works' });
  });

  test.each([
    ['nested keys', '---\ndone:\n  goal: Login works\n  checks:\n    - npm test\nowner: me\n---\n'],
    ['a flow list', '---\ndone:\n  goal: Login works\n  checks: ["npm test"]\n---\n'],
    ['flat labels', 'done:\nCheck: `npm test`\nGoal: Login works\nnotes: none of this'],
    ['subheadings', '## Done\n### Goal\nLogin works\n### Checks\n1. `npm test` in the root\n## Log\n- `rm x`'],
    ['a code block', 'done: Login works\n\n```sh\nnpm test\n```'],
    ['a plain list', 'done:\n- Login works\n- `npm test` passes'],
    ['a comment between items', 'done: Login works\nchecks:\n<!-- - `old` -->\n\n* npm test'],
  ])('finds the check in %s', (_, plan) => {
    expect(readContract(plan)).toEqual(LOGIN);
  });

  test('does not take code that a sentence mentions for a command', () => {
    expect(readContract('done:\n- Login works\n- `rm -rf cache` is no longer needed')).toMatchObject({
      checks: [],
      criteria: ['`rm -rf cache` is no longer needed'],
    });
  });

  test.each([
    '',
    emptyPlanText('A'),
    'done: TODO',
    'done: tbd.',
    'done: …',
    'done: <the goal>',
    'done: TODO: agree this with the owner',
    'done:\n- [ ]\n- goal: _to be agreed_\n- checks:\n  - `<command>`',
    '---\ndone: []\n---\nSome notes',
    '---\ndone: false\n---\n',
    '## Done\n\n## Notes\n\nLogin works',
    'done: <!-- Login works -->',
    '```\ndone: Login works\n```',
  ])('is empty for %j', (plan) => {
    expect(readContract(plan)).toBeNull();
  });
});

describe('a contract that is written', () => {
  const written = (contract: Contract, plan = emptyPlanText('A')) => withContract(plan, contract);

  test.each([
    'true',
    '[ -f a ]',
    '"$NODE" -e "x"',
    'echo `date`  twice',
    'cd a\n\n  npm test # done: x',
    'grep -q "<!-- a -->" b',
    'printf "```"',
    'tests: x',
  ])('keeps the check %j exactly', (check) => {
    expect(readContract(written({ ...LOGIN, checks: [check] }))?.checks).toEqual([check]);
  });

  test('reads back the same, whatever its text holds', () => {
    const pieces = [
      'a',
      'word',
      ' ',
      '`x`',
      '*',
      '_',
      '<b>',
      '[l](u)',
      '#',
      ':',
      'checks:',
      '\\',
      '-',
      '&',
      '1.',
      '"',
      'é',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
      .map((parts) => parts.join('').replace(/ +/g, ' ').trim())
      .filter((line) => !isPlaceholder(line));
    fc.assert(
      fc.property(text, text, (goal, constraint) => {
        const contract = { ...LOGIN, goal, constraints: [constraint], outOfScope: ['docs/**'] };
        expect(readContract(written(contract))).toEqual(contract);
      }),
      { numRuns: 2000, seed: 1 },
    );
  });

  test('replaces every earlier one, and keeps the rest of the plan', () => {
    const plan = written(LOGIN, '---\ndone: Old\nmine: 1\n---\nIntro\n\n## Done\n\nOlder\n\n## Notes\n\nKeep me\n');
    expect(readContract(plan)).toEqual(LOGIN);
    expect(plan).toMatch(/^---\nmine: 1\n---\nIntro\n[\s\S]*## Notes\n\nKeep me\n$/);
  });
});
