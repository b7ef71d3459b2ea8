import { once } from 'node:events';
import type { Server } from 'node:http';
import { PantryError, systemCode } from '@/lib/base/errors';

export const DEFAULT_PORT = 4747;
const PORTS_TO_TRY = 20;

async function tryPort(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return true;
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return false;
    if (systemCode(error) !== 'EACCES') throw error;
    throw new PantryError('refused', `You may not listen on port ${port}. Choose one above 1023 with --port.`);
  }
}

/** Listens on the loopback address, and returns the port. With `mayMove`, a busy port gives way to the next. */
export async function listen(server: Server, port: number, { mayMove }: { mayMove: boolean }): Promise<number> {
  for (let offset = 0; offset < (mayMove ? PORTS_TO_TRY : 1); offset++) {
    const address = (await tryPort(server, port + offset)) ? server.address() : null;
    if (address && typeof address === 'object') return address.port;
  }
  throw new PantryError(
    'conflict',
    `Port ${port} is already in use. Stop what is using it, or choose another with --port (0 takes any free one).`,
  );
}
