// In a shared record, a signal's line enters the repository once a proposal quotes it. Until then it is in the data folder.
import path from 'node:path';
import { safeName } from '@/lib/base/files/names';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { uniteLines } from '@/lib/core/record/move';
import type { RecordFolders } from '@/lib/core/record/record';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import { applyChange, editLines, filesIn, type Line, linesOf } from '../forget/edit-lines';

export interface LedgerMove {
  from: string;
  to: string;
  lines: Line[];
}

export function ledgerMoves(
  from: RecordFolders,
  to: RecordFolders,
  moves: (line: Line) => boolean,
  mayHoldAny: (name: string) => boolean = () => true,
): LedgerMove[] {
  return filesIn(from.signals, (name) => LEDGER_NAME.test(name) && mayHoldAny(name)).flatMap((file) => {
    const lines = linesOf(file).filter(moves);
    return lines.length === 0 ? [] : { from: file, to: path.join(to.signals, path.basename(file)), lines };
  });
}

export function quotedLineMoves(from: RecordFolders, to: RecordFolders, evidence: readonly Evidence[]): LedgerMove[] {
  const signals = new Set<unknown>(evidence.map(({ signal }) => signal));
  const names = new Set(evidence.map(({ session }) => `${safeName(session)}.jsonl`));
  const isQuotedSession = (name: string) => names.has(name.slice('2026-01-01-'.length));
  return ledgerMoves(from, to, ({ id }) => signals.has(id), isQuotedSession);
}

export function moveLines({ from, to, lines }: LedgerMove, rewrite = (text: string) => text): void {
  const moved = new Set(lines.map(({ id }) => id));
  const present = new Set(linesOf(to).map(({ id }) => id));
  uniteLines(
    to,
    lines.filter(({ id }) => !present.has(id)).map((line) => rewrite(JSON.stringify(line))),
  );
  editLines(from, (line) => (moved.has(line.id) ? null : line)).forEach(applyChange);
}
