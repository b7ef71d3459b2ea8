import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import type { RuleSources } from '@/lib/harness/rules';
import { dshHome } from './home';

const limit = { bytes: 64 * 1024, raise: "raise maxBytes in DSH's agent-instructions row" };

export function rules(scope: Scope): RuleSources {
  const { project } = scope;
  if (project === null) return { targets: [path.join(dshHome(scope), 'AGENTS.md')], limit };
  const inProject = (...names: string[]) => names.map((name) => path.join(project, name));
  return {
    targets: inProject('AGENTS.md', 'CLAUDE.md'),
    besides: inProject('AGENTS.local.md', 'CLAUDE.local.md'),
    limit,
  };
}
