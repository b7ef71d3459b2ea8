import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { readText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { withLock } from '@/lib/core/pantry/locks';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

const TOKEN = /^[\da-f]{48}$/;

/** The dashboard's secret. It lasts until its file is deleted, so that a browser stays logged in across restarts. */
export function ownerToken(pantry: Pantry): string {
  const file = homePath(pantry, 'token');
  return withLock(pantry, 'config', () => {
    const stored = readText(file)?.trim() ?? '';
    const token = TOKEN.test(stored) ? stored : randomBytes(24).toString('hex');
    writeFile(file, `${token}\n`);
    return token;
  });
}

/** What only a holder of the token can work out, and what does not give the token away. */
export function signed(token: string, purpose: string): string {
  return createHmac('sha256', token).update(purpose).digest('hex');
}

/** Takes as long for a near miss as for a far one. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(signed(expected, given)), Buffer.from(signed(expected, expected)));
}
