import type { Socket } from 'node:net';
import { readText } from '@/lib/base/files/text';

const UNKNOWN = 'unknown';
/** The kernel's list can skip a row while other connections come and go. */
const READS = 3;
const accounts = new WeakMap<Socket, string>();

const asListed = (port = 0) => `0100007F:${port.toString(16).toUpperCase().padStart(4, '0')}`;

function lookUp({ remoteAddress, remotePort, localPort }: Socket): string {
  if (process.platform !== 'linux' || remoteAddress !== '127.0.0.1') return UNKNOWN;
  // Its two ends, "established", three columns of counters, and the user id.
  const row = new RegExp(` ${asListed(remotePort)} ${asListed(localPort)} 01(?: +\\S+){3} +(\\d+)`);
  try {
    for (let read = 0; read < READS; read++) {
      const account = row.exec(readText('/proc/net/tcp') ?? '')?.[1];
      if (account) return account;
    }
  } catch {
    // A sandbox may hide the list.
  }
  return UNKNOWN;
}

/** The user id at the other end of a connection, or `unknown`. Only Linux tells. */
export function peerAccount(socket: Socket): string {
  const account = accounts.get(socket) ?? lookUp(socket);
  accounts.set(socket, account);
  return account;
}
