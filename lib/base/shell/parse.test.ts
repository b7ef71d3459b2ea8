import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseShell } from './parse';
import { runsIn } from './runs';
import { isLookingAround, stepsOf, withoutOutputHandling } from './steps';

const wholeCommands = (line: string) => parseShell(line).map(({ text, heredocs }) => text + heredocs);

test.each([
  '(cd api && ./refresh.sh staging)',
  'docker run \\\n  --rm app',
  'git commit -m "one; two\nthree && four"',
  `git commit -m "$(cat <<'EOF'\nDon't (ever) stop\nEOF\n)"`,
  "psql <<'SQL'\nselect 1; -- it's\nSQL",
  'cat <<A <<B | sort\na\nA\nb\nB',
  'cat log |\n  grep x 2>&1 | wc -l',
  'for f in *.sql; do\n  if [ -s $f ]; then psql < $f; fi\ndone > log',
  'while read x; do cat <<EOF\ndone\nEOF\ndone',
  '(case $1 in a) x;; b) y;; esac)',
  'retry() { a || b; }',
  'files=(a b)',
  'echo done if',
])('%j is one command, with its text', (command) => {
  expect(wholeCommands(`first # note\n${command}\n\nlast`)).toEqual(['first', command, 'last']);
  expect(wholeCommands(command.replaceAll('\n', '\r\n'))).toEqual([command]);
});

test('a here-document goes with the command that reads it', () => {
  expect(wholeCommands('a <<X && b; c &\ntext\nX\nd || e')).toEqual(['a <<X\ntext\nX', 'b', 'c', 'd', 'e']);
});

test('any text is read to its end, into pieces of that text', () => {
  const piece = fc.constantFrom(...'( ) $( ` " \' \\ << < > | & ; { } case do done a = #'.split(' '), ' ', '\n');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 60, size: 'max' }), (line) => {
      for (const { text } of parseShell(line)) expect(line).toContain(text);
    }),
    { numRuns: 2000, examples: [['<<\n`<<\n']] },
  );
});

test('steps leave out scaffolding, variables and output handling', () => {
  const line = "cat > a <<EOF\nrm b\nEOF\n(cd api && CI=1 timeout 60 npm test 2>&1 | tail) || echo 'a; b'";
  expect(stepsOf(line)).toEqual(['cat', 'npm test']);
  expect(withoutOutputHandling('cd api\nCI=1 npm test -- "a | b" 2>&1 | tail')).toBe(
    'cd api; CI=1 npm test -- "a | b"',
  );
});

test.each([
  ['for f in a b; do cat $f | cut -c1; done', true],
  ['docker ps', true],
  ['git branch --show-current', true],
  ['git branch -D old', false],
  ['for f in a b; do rm $f; done', false],
  ['sed -i s/a/b/ c', false],
  ['cat <<EOF | kubectl apply -f -\nkind: Pod\nEOF', false],
])('whether %j only looks around, for fixes and skills alike', (line, looks) => {
  expect([isLookingAround(line), runsIn([line]).length === 0]).toEqual([looks, looks]);
});

test("a subshell's folder ends with it", () => {
  expect(runsIn(['(cd api && make a) 2>&1 | tail; make b &'])).toMatchObject([
    { text: 'make a', folder: 'api' },
    { text: 'make b &', folder: '' },
  ]);
});
