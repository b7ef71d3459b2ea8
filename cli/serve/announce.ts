import fs from 'node:fs';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeJson } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

/** Notes the running server in the data folder, for the line that hooks print. Returns how to take that back. */
export function announceServer(pantry: Pantry, port: number): () => void {
  const file = homePath(pantry, 'server.json');
  writeJson(file, { v: FORMAT_VERSION, pid: process.pid, port });
  return () => {
    // A second server may have taken the file over.
    if (readJson(file, z.object({ pid: z.number() }))?.pid === process.pid) fs.rmSync(file);
  };
}
