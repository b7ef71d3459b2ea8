/** What is known about a child that has stopped. `null` stands for "cannot be told". */
export interface ChildFacts {
  reported: boolean | null;
  waitsOnOwner: boolean | null;
  unmerged: boolean | null;
}

/** The one rule: a child that has reported is archived, unless its work is unmerged or it waits on the owner. */
export function isDueForArchive({ reported, waitsOnOwner, unmerged }: ChildFacts): boolean {
  return reported === true && waitsOnOwner === false && unmerged === false;
}

const WAITING =
  /\b(wait(ing|s)? (for|on) (you|your|the (owner|user)|approval|confirmation|a decision)|awaiting|needs? (your|the (owner|user)'s) |please (confirm|advise|approve|decide|choose)|blocked (on|by|until))/i;

/** Whether a child's last message asks something of the owner. In doubt it does: the child then only stays listed. */
export function asksOwner(report: string): boolean {
  return /[?？]["')*_]*(\s|$)/.test(report.slice(-600)) || WAITING.test(report);
}
