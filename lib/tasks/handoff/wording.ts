export function shortCommit(commit: string | null): string {
  return commit?.slice(0, 7) ?? 'none';
}
