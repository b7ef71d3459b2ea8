import type { ReactNode } from 'react';

export function Metrics({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">{children}</dl>;
}

/** Goes inside `Metrics`. `detail` is for the counts behind a rate: "3 of 4". */
export function Metric({ label, value, detail }: { label: string; value: ReactNode; detail?: ReactNode }) {
  return (
    <div className="min-w-0 rounded-lg border px-4 py-3">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-1 font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
      {detail && <dd className="text-muted text-xs">{detail}</dd>}
    </div>
  );
}
