/** Whether a process of this account has the id. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0); // Signal 0 only asks whether the process exists.
  } catch {
    return false;
  }
}
