/** What the server streams to open pages. */
export interface LiveState {
  /** Changes whenever a page may have something new to show. */
  revision: string;
  /** The harvest under way. `fraction` is `null` until its size is known. */
  harvest: { label: string; fraction: number | null } | null;
  /** Why the last harvest failed. */
  failure: string | null;
}

/** The request header in which the server tells a page the state that it is rendered in. */
export const LIVE_HEADER = 'x-pantry-live';
