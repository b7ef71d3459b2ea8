import type { Store } from '@/lib/harness/store';

export const store: Store = {
  version: 1,
  roots: () => [],
  watched: () => [],
  discover: () => ({ sources: [], problems: [] }),
  read: () => null,
  write: () => Promise.reject(new Error('This store cannot be written yet.')),
};
