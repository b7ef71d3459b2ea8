import { compareText } from '@/lib/base/collections';
import type { Harness } from '@/lib/harness/harness';
import * as registry from './registry';

export const harnesses: readonly Harness[] = Object.values<Harness>(registry).sort((a, b) => compareText(a.id, b.id));
