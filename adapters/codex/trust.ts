import path from 'node:path';
import { valueAt } from '@/lib/base/files/json-text';
import { readText } from '@/lib/base/files/text';
import { isOwnHookCommand } from '@/lib/core/pantry/registered-names';
import { realTarget } from '@/lib/core/projects/locate';
import type { PendingStep } from '@/lib/harness/connector';
import { fieldsOf } from '@/lib/harness/payload';
import { parseToml } from './config-toml';

const listOf = (value: unknown) => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** Codex names a hook by its file and then this key: its event in snake case, and its place in the two lists. */
function ownHookKeys(hooksFile: string): { event: string; key: string }[] {
  const events = fieldsOf(valueAt(readText(hooksFile) ?? '', hooksFile, ['hooks']));
  return Object.entries(events).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group, groupIndex) =>
      listOf(group.hooks).flatMap(({ command }, index) => {
        const key = `${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${groupIndex}:${index}`;
        return isOwnHookCommand(command) ? [{ event, key }] : [];
      }),
    ),
  );
}

/** Trust is the owner's to give, so the product only ever reads it. */
export function pendingTrust(hooksFile: string, configFile: string): PendingStep[] {
  const config = parseToml(readText(configFile) ?? '', configFile);
  if (fieldsOf(config.features).hooks === false) {
    return [{ what: 'Hooks are switched off.', fix: `Remove "hooks = false" under [features] in ${configFile}.` }];
  }
  const trust = fieldsOf(fieldsOf(config.hooks).state);
  // Codex resolves the links in a `CODEX_HOME`, but not those in the default folder.
  const resolved = path.join(realTarget(path.dirname(hooksFile)), path.basename(hooksFile));
  const untrusted = ownHookKeys(hooksFile).filter(({ key }) => {
    const { trusted_hash: hash, enabled } = fieldsOf(trust[`${hooksFile}:${key}`] ?? trust[`${resolved}:${key}`]);
    return hash === undefined || enabled === false;
  });
  if (untrusted.length === 0) return [];
  return [
    {
      what: `Hook trust is pending for ${untrusted.map(({ event }) => event).join(', ')}. Codex skips those without a word.`,
      fix: 'Start "codex", and trust them when it says "Hooks need review", or under /hooks.',
    },
  ];
}
