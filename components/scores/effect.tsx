import type { EffectInWords } from '@/lib/scores/effect/describe';
import type { Effect, EffectState, Period } from '@/lib/scores/effect/effect';
import type { ScoreReport } from '@/lib/views/score-report';
import { Badge, type Tone } from '../ui/badge';
import { Card } from '../ui/card';
import { Link } from '../ui/link';
import { Meter } from '../ui/meter';
import { Section } from '../ui/page';

const STATES: Record<EffectState, Tone> = {
  relapsed: 'bad',
  unused: 'warn',
  'not-applied': 'accent',
  worked: 'good',
  unclear: 'neutral',
  'too-early': 'neutral',
};

function PeriodBar({
  label,
  period: { hits, sessions },
  className,
}: {
  label: string;
  period: Period;
  className?: string;
}) {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="flex items-center gap-2">
        <Meter fraction={hits / Math.max(1, sessions)} className={`h-1.5 flex-1 ${className}`} />
        <span className="min-w-14 text-right tabular-nums">{`${hits} of ${sessions}`}</span>
      </dd>
    </>
  );
}

/** What followed an accepted proposal, in words and as two bars. `children` go beside its state. */
export function EffectView({
  effect,
  summary,
  nextStep,
  children,
}: EffectInWords & { effect: Effect; children?: React.ReactNode }) {
  // The bars show what the state rests on: the occasions, once there are some to compare.
  const { occasions } = effect;
  const asPeriod = ({ bad, of }: typeof occasions.after): Period => ({ hits: bad, sessions: of });
  const [before, after] =
    occasions.after.of > 0 && occasions.before.bad > 0
      ? [asPeriod(occasions.before), asPeriod(occasions.after)]
      : [effect.before, effect.after];
  return (
    <div className="flex flex-wrap items-center gap-x-8 gap-y-2">
      <div className="min-w-0 flex-1 basis-64">
        <p className="mb-0.5 flex flex-wrap items-center gap-x-2">
          <Badge tone={STATES[effect.state]}>{effect.state.replace('-', ' ')}</Badge> {children}
        </p>
        <p className="text-muted">
          {summary} {nextStep}
        </p>
      </div>
      <dl className="grid w-60 grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-xs">
        <PeriodBar label="Before" period={before} className="text-chart-5" />
        <PeriodBar label="Since" period={after} className="text-chart-1" />
      </dl>
    </div>
  );
}

export function EffectList({ effects }: Pick<ScoreReport, 'effects'>) {
  const order = Object.keys(STATES);
  const sorted = effects.toSorted((a, b) => order.indexOf(a.effect.state) - order.indexOf(b.effect.state));
  return (
    <Section
      title="What followed"
      description="Accepting is only a guess that a change will help. This is whether it did."
    >
      <Card className="p-0">
        <ul className="divide-y">
          {sorted.map(({ id, title, ...view }) => (
            <li key={id} className="px-4 py-3">
              <EffectView {...view}>
                <Link href={`/signals/${id}`} className="wrap-anywhere font-medium hover:underline">
                  {title}
                </Link>
              </EffectView>
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
