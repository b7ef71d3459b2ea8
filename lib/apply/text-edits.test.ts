import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { ruleEdit, withoutAddition } from './text-edits';

const RULE = '- Use pnpm.\n';
const LINKS = '- [Guide](docs/guide.md)\n- Status: https://example.com/status\n';
const CARD = '<!-- a marked block -->\n## Finishing\n\n- Report.\n<!-- its end -->\n';

const edit = (before: string, rule = RULE) => ruleEdit(new Sandbox().write('RULES.md', before), rule, 'Rules');

test.each([
  ['a list of links', `# Shop\n\n## Links\n\n${LINKS}`, `# Shop\n\n## Links\n\n${LINKS}\n## Rules\n\n${RULE}`],
  ["one subject's rules", '## Log\n### Rules\n- Date it.\n', `## Log\n### Rules\n- Date it.\n\n## Rules\n\n${RULE}`],
  ['only links', LINKS, `${LINKS}\n## Rules\n\n${RULE}`],
  ["another section's list", '## Stack\n- Vue', `## Stack\n- Vue\n\n## Rules\n\n${RULE}`],
  [
    'a section further up',
    `## Rules\n\n* One.\n\n## Links\n${LINKS}`,
    `## Rules\n\n* One.\n* Use pnpm.\n\n## Links\n${LINKS}`,
  ],
  ['links after the rules', `# Rules\n- One.\n\nSee:\n${LINKS}`, `# Rules\n- One.\n${RULE}\nSee:\n${LINKS}`],
  ['a marked block', `# Rules\n\n- One.\n\n${CARD}`, `# Rules\n\n- One.\n${RULE}\n${CARD}`],
  ['a section with no list', '# Rules\nBe kind.\n', `# Rules\n\n${RULE}\nBe kind.\n`],
  ['a heading in code', '```\n# Rules\n- x\n```\n', `\`\`\`\n# Rules\n- x\n\`\`\`\n\n## Rules\n\n${RULE}`],
  [
    'front matter, a byte order mark and CRLF',
    '\uFEFF---\r\na: b\r\n---\r\n## Rules\r\n- One.\r\n\r\n## More\r\n',
    '\uFEFF---\r\na: b\r\n---\r\n## Rules\r\n- One.\r\n- Use pnpm.\r\n\r\n## More\r\n',
  ],
])('a rule finds its own list in a file with %s, and is taken out after a later edit', (_, before, after) => {
  const made = edit(before);
  expect(made.after).toBe(after);
  expect(withoutAddition(made, `Later.\n${after}`)?.trimEnd()).toBe(`Later.\n${before}`.trimEnd());
  expect(edit(after).after).toBe(after);
});

test('a heading stays for a rule that has joined it', () => {
  const first = edit(LINKS);
  const both = edit(first.after ?? '', '- Use Node 22.\n').after ?? '';
  expect(withoutAddition(first, both)).toBe(`${LINKS}\n## Rules\n\n- Use Node 22.\n`);
});
