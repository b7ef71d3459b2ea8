import type { DetectedKind } from './detector';
import * as registry from './registry';

export const kinds: readonly DetectedKind[] = Object.values(registry).sort((a, b) => a.order - b.order);
