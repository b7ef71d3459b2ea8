import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellEffects } from './effects';

const effects = (line: string) => shellEffects(line, '/shop', { userHome: '/home/dev', env: {} });

test.each<[string, ...string[]]>([
  ['echo hi > notes.txt', '/shop/notes.txt'],
  ['echo hi>>"my notes.txt"', '/shop/my notes.txt'],
  ['make &> log; make 2>err 1>|out', '/shop/log', '/shop/err', '/shop/out'],
  ['ls\nprintf x | sudo -u me tee -a a b >/dev/null', '/shop/a', '/shop/b'],
  ["sed -i '' 's/a>b/c/' src/a.js", '/shop/src/a.js'],
  ["sed -Ei.bak -e 's/a/b/' a b", '/shop/a', '/shop/b'],
  ['sed --in-place s/a/b/ a', '/shop/a'],
  ["perl -pi -e 's/a/b/' a", '/shop/a'],
  ["grep -rl a . | xargs sed -i 's/a/b/'", '/shop'],
  ["find src -name '*.js' -exec sed -i s/a/b/ {} +", '/shop/src'],
  ["cat > a <<'END'\nx > b\nEND\necho > c", '/shop/a', '/shop/c'],
  ['cd /tmp && echo > a', '/tmp/a'],
  ['(cd /tmp && ls); echo > a', '/shop/a'],
  ['echo "$(date > stamp)" `id > who`', '/shop/stamp', '/shop/who'],
  ['bash -lc "echo hi > a"', '/shop/a'],
  ['F=src/a.js; echo > "$F"; echo > ~/b; echo > $PWD/c', '/shop/src/a.js', '/home/dev/b', '/shop/c'],
  ['ls | while read f; do echo > "src/$f"; done', '/shop/src/*'],
  ['for f in *.js; do sed -i s/a/b/ "$f"; done', '/shop/*.js'],
  ['for f in /tmp/*.log; do rm $f; done', '/tmp/*.log'],
  [
    'for f in /tmp/a b; do for g in 1 2; do rm $f$g; done; done > c',
    '/tmp/a1',
    '/tmp/a2',
    '/shop/b1',
    '/shop/b2',
    '/shop/c',
  ],
  ['for d in /tmp /shop; do cd $d; done; rm a', '/shop/a'],
  ['rm /{tmp,shop}/a; cp b{,.bak}', '/tmp/a', '/shop/a', '/shop/b.bak'],
  ["sed -i 's/a{1,2}/b/' /tmp/a{1..9}", '/tmp/a{1..9}'],
  ['f() { rm a; }; function g { rm b; }', '/shop/a', '/shop/b'],
  [`echo $\{x:-$(rm a)}`, '/shop/a'],
  [`${'eval '.repeat(32)}rm a`, '/shop/a'],
  [`${'echo "$('.repeat(32)}rm a${')"'.repeat(32)}`, '/shop/a'],
  ['cat <<E\n"$(rm a)" \\`rm no\\`\nE\n[[ -n $(rm b) ]]; echo $(( $(rm c) + 1 ))', '/shop/a', '/shop/b', '/shop/c'],
  [`find src ${'-exec find . '.repeat(3)}-exec rm {} +`, '/shop/src'],
  ['sed -i s/a/b/ $(git ls-files)', '/shop'],
  ['echo > "$(pwd)/a"', '/shop/a'],
  ['cp a /tmp/b; mv c /tmp/d; rm -rf e', '/tmp/b', '/shop/c', '/tmp/d', '/shop/e'],
  ["apply_patch <<'P'\n*** Begin Patch\n*** Add File: a\n+hi\n*** End Patch\nP", '/shop/a'],
])('%j writes', (line, ...files) => {
  expect(effects(line).writes).toEqual(files);
});

test.each([
  'npm test 2>&1 | tail -20',
  'ls >/dev/null 2>&-; echo no >&2',
  'grep -n "a > b" src/a.js',
  "awk '$1 > 5' data # > not this",
  'git log --format=%h\\>%s',
  "sed -n '1,5p' a; sed s/i/j/ a",
  'perl -Ilib -e 1',
  '[[ a > b ]] && (( 2 > 1 )) && echo $((3 > 2))',
  "cat <<'E'\n$(rm a) `rm b`\nE",
  'diff <(sort a) <(sort b)',
  'python3 - <<END\nprint(2 > 1)\nEND',
  'ls > "$(mktemp)"; ls > $SCRATCH/a',
  'echo tee a; grep rm a',
  'f=$(mktemp); sed -i s/a/b/ $f',
  'for f in $(cat list); do rm $f; done',
  'task start --goal "a > b" --check "npm test > out"',
])('%j writes nothing', (line) => {
  expect(effects(line).writes).toEqual([]);
});

test('a line that only prints files is told from one that runs something', () => {
  expect(effects('cd src && cat a.js | head -5')).toEqual({ writes: [], reads: ['/shop/src/a.js'], onlyReads: true });
  expect(effects('npm test | tail').onlyReads).toBe(false);
});

test('any line is read to its end', () => {
  const piece = fc.constantFrom(...'<>&|;()\'"`$\\{}[]# \n-a1', '<<', '$(', 'sh -c ', 'eval ', 'cd ');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => void effects(pieces.join(''))),
    { numRuns: 5000 },
  );
});

test.each([
  ['doubling', `a=x; ${'a=$a$a; '.repeat(40)}`],
  ['braces', `rm /tmp/${'{a,b}'.repeat(40)}`],
  ['substitutions', `${'echo $('.repeat(33)}rm a${')'.repeat(33)}`],
  ['unclosed substitutions', '$('.repeat(50_000)],
  ['shells', `${'eval '.repeat(33)}rm a`],
  ['loops', `${'for i in a b; do '.repeat(20)}ls${'; done'.repeat(20)}`],
  ['lines', `cat <<E\n${'a\n'.repeat(20_001)}E`],
  ['words', 'ls;'.repeat(20_001)],
  ['parts of paths', `touch ${'/a'.repeat(2000)};`.repeat(11)],
  ['characters', `echo ${'a'.repeat(1e6)}`],
])('too many %s count as a write anywhere', (_, line) => {
  expect(effects(line).isTooLarge).toBe(true);
});
