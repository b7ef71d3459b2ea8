import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { textsIn } from '@/lib/harness/payload';
import { firstOf, type RuleSources } from '@/lib/harness/rules';
import { codexHome } from './home';

const DEFAULT_BYTES = 32 * 1024;

export function rules(scope: Scope): RuleSources {
  const { project, disk } = scope;
  const home = codexHome(scope);
  const usual = path.join(project ?? home, 'AGENTS.md');
  const override = path.join(project ?? home, 'AGENTS.override.md');
  // In the user's folder an empty override is passed over. In a project it still hides the other file.
  if (project === null) return { targets: [disk.text(override)?.trim() ? override : usual] };

  const config = {
    ...disk.settings(path.join(home, 'config.toml')),
    ...disk.settings(path.join(project, '.codex', 'config.toml')),
  };
  const fallbacks = textsIn(config.project_doc_fallback_filenames).map((name) => path.join(project, name));
  const bytes = typeof config.project_doc_max_bytes === 'number' ? config.project_doc_max_bytes : DEFAULT_BYTES;
  return {
    targets: [usual, override, ...fallbacks],
    groups: firstOf([override, usual, ...fallbacks]),
    limit: { bytes, raise: `raise project_doc_max_bytes in ${path.join(home, 'config.toml')}` },
  };
}
