import type { LastHarvest } from '@/lib/history/last-harvest';
import { Card } from '../ui/card';
import { formatNumber } from '../ui/format';
import { Section } from '../ui/page';
import { ProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { KindLabel } from './kind-label';

const STAGES = [
  { name: 'sessions', label: 'Sessions', meaning: 'read from your transcripts' },
  { name: 'prompts', label: 'Prompts', meaning: 'that you typed yourself' },
  { name: 'signals', label: 'Signals', meaning: 'repeats, corrections and friction' },
  { name: 'patterns', label: 'Patterns', meaning: 'once alike signals are grouped' },
  { name: 'proposals', label: 'Proposals', meaning: 'seen in enough sessions' },
] as const;

/** Why the inbox is empty: what the last harvest saw at each stage, and what nearly made it. */
export function Funnel({ harvest: { at, funnel, nearMisses } }: { harvest: LastHarvest }) {
  return (
    <>
      <Section
        title="What was checked"
        description={
          <>
            Last harvest <Time at={at} as="relative" />.
          </>
        }
      >
        <dl className="grid rounded-lg border max-sm:divide-y sm:grid-cols-5 sm:divide-x">
          {STAGES.map(({ name, label, meaning }) => (
            <div key={name} className="grid content-start px-4 py-3 max-sm:grid-cols-[1fr_auto]">
              <dt className="font-medium">{label}</dt>
              <dd className="font-semibold text-xl tabular-nums tracking-tight max-sm:row-span-2 max-sm:self-center sm:my-0.5">
                {formatNumber(funnel[name])}
              </dd>
              <dd className="text-muted text-xs">{meaning}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <Section
        title="One session short"
        description={
          nearMisses.length > 0 ? 'Each becomes a proposal the next time it comes up.' : 'No pattern is that close.'
        }
      >
        {nearMisses.length > 0 && (
          <Card className="p-0">
            <ul className="divide-y">
              {nearMisses.map(({ kind, pattern, project, sessions, needed }) => (
                <li
                  key={`${kind} ${project} ${pattern}`}
                  className="flex flex-wrap items-center gap-x-4 gap-y-0.5 px-4 py-2.5"
                >
                  <span dir="auto" className="wrap-anywhere flex-1 basis-64">
                    {pattern}
                  </span>
                  <span className="flex gap-1.5 text-muted text-xs">
                    <KindLabel kind={kind} /> · <ProjectName project={project} /> · {sessions} of {needed} sessions
                  </span>
                </li>
              ))}
            </ul>
          </Card>
        )}
      </Section>
    </>
  );
}
