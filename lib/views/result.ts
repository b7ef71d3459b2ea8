import type { ErrorCode } from '@/lib/base/errors';

/** What a server action answers. Next hides the message of a thrown error in production, so failures are values. */
export type Result<T = unknown> = { ok: true; value: T } | { ok: false; message: string; code?: ErrorCode };
