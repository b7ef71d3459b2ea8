import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { stableId } from '@/lib/base/files/ids';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { FROM_AGENT, FROM_USER } from './bubbles';

const SCHEMA = ['ItemTable', 'cursorDiskKV']
  .map((table) => `CREATE TABLE IF NOT EXISTS ${table} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`)
  .join('');

/** Sets keys in one of the two tables of an editor's database. */
export function putValues(file: string, table: 'ItemTable' | 'cursorDiskKV', values: Record<string, unknown>): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const db = new Database(file);
  try {
    db.pragma('synchronous = OFF');
    db.exec(SCHEMA);
    const put = db.prepare(`INSERT INTO ${table} VALUES (?, ?)`);
    db.transaction(() => {
      for (const [key, value] of Object.entries(values)) put.run(key, JSON.stringify(value));
    })();
  } finally {
    db.close();
  }
  return file;
}

function bubbleFor(step: Happening): object {
  const call = (name: string, params: object, more: object = {}) => ({
    toolFormerData: { name, status: 'completed', params: JSON.stringify(params), ...more },
  });

  switch (step.type) {
    case 'prompt':
      return { type: FROM_USER, text: step.text };
    case 'command': {
      const result = { output: step.output, exitCodeV2: step.failed === null ? undefined : Number(step.failed) };
      return call('run_terminal_command_v2', { command: step.command }, { result: JSON.stringify(result) });
    }
    case 'edit':
      return call('edit_file_v2', { relativeWorkspacePath: step.path });
    case 'denial':
      return step.by === 'owner' ? call(step.tool, {}, { status: 'cancelled', userDecision: 'rejected' }) : {};
    case 'interrupt':
      return call('run_terminal_command_v2', {}, { status: 'cancelled' });
    case 'skill':
      return step.by === 'agent' ? call('read_file_v2', { targetFile: `.agents/skills/${step.name}/SKILL.md` }) : {};
  }
}

export function writeDatabase(file: string, { id, cwd, model, steps }: ScriptedSession): string {
  const bubbles = steps.map((step, place) => {
    return { bubbleId: stableId(id, place), type: FROM_AGENT, createdAt: iso(step.at), ...bubbleFor(step) };
  });
  return putValues(file, 'cursorDiskKV', {
    [`composerData:${id}`]: {
      composerId: id,
      createdAt: Math.min(...steps.map(({ at }) => at)),
      modelConfig: { modelName: model },
      workspaceIdentifier: { uri: { fsPath: cwd } },
      fullConversationHeadersOnly: bubbles.map(({ bubbleId, type }) => ({ bubbleId, type })),
    },
    ...Object.fromEntries(bubbles.map((bubble) => [`bubbleId:${id}:${bubble.bubbleId}`, bubble])),
  });
}
