import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { stableId } from '@/lib/base/files/ids';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { GATED_TOOLS, REJECTION } from './tools';

const TIMES = 'time_created integer NOT NULL, time_updated integer NOT NULL';
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS session (id text PRIMARY KEY, parent_id text, directory text, permission text, ${TIMES});
  CREATE TABLE IF NOT EXISTS message (id text PRIMARY KEY, session_id text, ${TIMES}, data text);
  CREATE TABLE IF NOT EXISTS part (id text PRIMARY KEY, message_id text, session_id text, ${TIMES}, data text);
  CREATE INDEX IF NOT EXISTS message_session_time_created_id_idx ON message (session_id, time_created, id);
  CREATE INDEX IF NOT EXISTS part_message_id_id_idx ON part (message_id, id);
  CREATE INDEX IF NOT EXISTS part_session_idx ON part (session_id);`;

interface Row {
  info: object;
  part: object;
}

function rowFor(step: Happening, callID: string, modelID: string | undefined): Row {
  const assistant = { role: 'assistant', modelID };
  const user = (text: string): Row => ({ info: { role: 'user' }, part: { type: 'text', text } });
  const call = (tool: string, state: object): Row => ({
    info: assistant,
    part: { type: 'tool', tool, callID, state: { status: 'completed', input: {}, ...state } },
  });

  switch (step.type) {
    case 'prompt':
      return user(step.text);
    case 'command': {
      const metadata = { exit: step.failed === null ? null : Number(step.failed) };
      return call('bash', { input: { command: step.command }, output: step.output ?? '', metadata });
    }
    case 'edit':
      return call('edit', { input: { filePath: step.path }, output: 'Edit applied successfully.' });
    case 'denial': {
      const tool = GATED_TOOLS.find((name) => name === step.tool.toLowerCase()) ?? 'write';
      return call(tool, { status: 'error', error: step.by === 'owner' ? `${REJECTION}.` : step.reason });
    }
    case 'interrupt':
      return { info: { ...assistant, error: { name: 'MessageAbortedError' } }, part: { type: 'step-start' } };
    case 'skill':
      if (step.by === 'owner') return user(`Base directory for this skill: .agents/skills/${step.name}`);
      return call('skill', { input: { name: step.name } });
  }
}

/** Writes the 1.x tables, with the columns that are read. */
export function writeDatabase(file: string, { id, cwd, model, steps }: ScriptedSession): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const db = new Database(file);
  try {
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = OFF');
    db.exec(SCHEMA);
    const addMessage = db.prepare('INSERT INTO message VALUES (@id, @session, @at, @at, @data)');
    const addPart = db.prepare('INSERT INTO part VALUES (@id, @message, @session, @at, @at, @data)');
    const add = (index: number, at: number, { info, part }: Row) => {
      const name = `${String(index).padStart(6, '0')}${stableId(id)}`;
      addMessage.run({ id: `msg_${name}`, session: id, at, data: JSON.stringify({ ...info, time: { created: at } }) });
      addPart.run({ id: `prt_${name}`, message: `msg_${name}`, session: id, at, data: JSON.stringify(part) });
    };

    const createdAt = steps.reduce((first, { at }) => Math.min(first, at), steps[0]?.at ?? 0);
    db.transaction(() => {
      for (const table of ['part', 'message']) db.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(id);
      db.prepare('REPLACE INTO session VALUES (?, NULL, ?, NULL, ?, ?)').run(id, cwd, createdAt, createdAt);
      add(0, createdAt, { info: { role: 'assistant', modelID: model }, part: { type: 'step-start' } });
      for (const [index, step] of steps.entries()) add(index + 1, step.at, rowFor(step, `call_${index}`, model));
    })();
  } finally {
    db.close();
  }
  return file;
}
