import { expect, test } from 'vitest';
import { fromExecution } from './tools';

const FILE = '.agents/skills/ship/SKILL.md';

function happenings(line: string, more = {}): string[] {
  const found = fromExecution({ command: ['bash', '-lc', line], exit_code: 0, ...more });
  return found.map((happening) => (happening.type === 'skill' ? happening.name : happening.type));
}

test.each([
  [`cat ${FILE} && git status`, ['ship', 'command']],
  [`cat ${FILE} | head -80`, ['ship']],
  [`sed -n '1,200p' "${FILE}" 2>/dev/null`, ['ship']],
  [`cat ${FILE} ~/.codex/skills/lint/SKILL.md`, ['ship', 'lint']],
  ["Get-Content -Path 'C:\\Users\\dev\\.agents\\skills\\ship\\SKILL.md' -Raw", ['ship']],
  ['Get-Content .agents\\skills\\ship\\SKILL.md | Select-Object -First 80', ['ship']],
  [`sed -i s/a/b/ ${FILE}`, ['command']],
  [`cat > ${FILE} <<'END'\nNew.\nEND`, ['command']],
  [`git add ${FILE}`, ['command']],
  ['cat .agents/skills/*/SKILL.md', ['command']],
])('%s is %j', (line, expected) => {
  expect(happenings(line)).toEqual(expected);
});

test('a read that only the record lists counts', () => {
  const parsed_cmd = [{ type: 'read', name: 'SKILL.md', path: FILE }];
  expect(happenings('cd .agents/skills/ship && cat SKILL.md', { parsed_cmd })).toEqual(['ship', 'command']);
});

test('a line that fails has used the skill only if the read worked', () => {
  const failing = (aggregated_output: string) =>
    happenings(`cat ${FILE} && npm test`, { exit_code: 1, aggregated_output });
  expect(failing('1 failing')).toEqual(['ship', 'command']);
  expect(failing(`cat: ${FILE}: No such file or directory`)).toEqual(['command']);
});
