import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeJson } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { signed } from './token';

const FILE = 'server.json';
const CHALLENGE = 'x-pantry-challenge';
const PROOF = 'x-pantry-proof';
const POLL_MS = 1000;
const ANSWER_MS = 10_000;

const serverSchema = z.object({ pid: z.number(), port: z.number(), token: z.optional(z.string()) });

export interface OwnServer {
  port: number;
  token: string;
}

/** Notes the running server in the data folder, for hooks, scripts and `open`. Returns how to take that back. */
export function announceServer(pantry: Pantry, port: number, token: string | null): () => void {
  const file = homePath(pantry, FILE);
  const announce = () => writeJson(file, { v: FORMAT_VERSION, pid: process.pid, port, token: token ?? undefined });
  announce();
  // A second server takes the file over, and removes it when it stops.
  const poll = setInterval(() => {
    try {
      if (!fs.existsSync(file) && fs.existsSync(pantry.home)) announce();
    } catch {
      // The next round tries again.
    }
  }, POLL_MS).unref();
  return () => {
    clearInterval(poll);
    if (readJson(file, serverSchema)?.pid === process.pid) fs.rmSync(file);
  };
}

const proofOf = ({ port, token }: OwnServer, challenge: string) => signed(token, `proof ${port} ${challenge}`);

export function answerChallenge(server: OwnServer, request: IncomingMessage, response: ServerResponse): void {
  const challenge = request.headers[CHALLENGE];
  if (challenge) response.setHeader(PROOF, proofOf(server, String(challenge)));
}

/** A killed server leaves its file behind, and anyone may take its port. So the server must prove that it has the token. */
export async function findServer(pantry: Pantry): Promise<OwnServer | null> {
  const { port, token } = readJson(path.join(pantry.home, FILE), serverSchema) ?? {};
  if (!port || !token) return null;
  const challenge = randomUUID();
  const response = await fetch(`http://127.0.0.1:${port}/`, {
    method: 'HEAD',
    headers: { [CHALLENGE]: challenge },
    redirect: 'manual',
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => null);
  return response?.headers.get(PROOF) === proofOf({ port, token }, challenge) ? { port, token } : null;
}
