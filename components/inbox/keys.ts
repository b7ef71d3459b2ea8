/** The inbox's keys, for its buttons and for the help alike. */
export const PROPOSAL_KEYS = {
  next: { keys: 'j', label: 'Next proposal' },
  previous: { keys: 'k', label: 'Previous proposal' },
  open: { keys: 'o', label: 'Open it on its own page' },
  accept: { keys: 'a', label: 'Accept' },
  apply: { keys: 'Shift+A', label: 'Accept and apply' },
  edit: { keys: 'e', label: 'Edit then accept' },
  reject: { keys: 'r', label: 'Reject' },
  reason: { keys: 'Shift+R', label: 'Reject with a reason' },
  snooze: { keys: 's', label: 'Snooze for a week' },
  prompt: { keys: 'p', label: 'Make me a prompt' },
  merge: { keys: 'm', label: 'Merge into another' },
  drop: { keys: 'd', label: 'Drop a quote' },
  link: { keys: 'l', label: 'Link the change you made' },
  tick: { keys: 'x', label: 'Select, to reject several' },
  undo: { keys: 'u', label: 'Undo the last action' },
  reopen: { keys: 'Shift+U', label: 'Reopen, or end a snooze' },
};
