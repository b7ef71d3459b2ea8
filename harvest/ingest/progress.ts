export interface Progress {
  stage: 'reading' | 'detecting' | 'writing';
  /** Bytes while reading, kinds while detecting. */
  done: number;
  total: number;
}

export type OnProgress = (progress: Progress) => void;
