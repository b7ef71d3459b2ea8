import type { KindState } from '@/lib/signals/proposals/kind-states';
import type { Result } from '@/lib/views/result';
import { KindLabel } from '../inbox/kind-label';
import { Badge } from '../ui/badge';
import { Card } from '../ui/card';
import { SettingSwitch } from './setting-switch';

interface KindsProps {
  kinds: (KindState & { waiting: number })[];
  setEnabled(kind: string, isOn: boolean): Promise<Result>;
}

function statusOf({ unlockedBy, tuning }: KindState, before = ''): string {
  if (!unlockedBy) return `Unlocks when ${before} has earned it or gone quiet.`;
  const causes = {
    first: 'Always on.',
    owner: 'You turned it on.',
    earned: `Unlocked by your verdicts on ${before}.`,
    quiet: `Unlocked when ${before} went quiet.`,
  };
  return `${causes[unlockedBy]} Proposes at ${tuning.threshold} sessions${tuning.strict ? ', with closer matching' : ''}.`;
}

export function Kinds({ kinds, setEnabled }: KindsProps) {
  return (
    <Card className="p-0">
      <ul aria-label="Kinds" className="divide-y">
        {kinds.map((kind, index) => (
          <li key={kind.id} className="flex items-center gap-6 px-4 py-3">
            <div className="min-w-0 flex-1">
              <p className="flex items-center gap-2 font-medium">
                <KindLabel kind={kind.id} />
                {kind.unlockedAt ? <Badge tone="good">On</Badge> : <Badge>Locked</Badge>}
                {kind.waiting > 0 && <Badge tone="accent">{kind.waiting} waiting</Badge>}
              </p>
              <p className="mt-0.5">{kind.notices}.</p>
              <p className="mt-0.5 text-muted text-xs">{statusOf(kind, kinds[index - 1]?.id)}</p>
            </div>
            <SettingSwitch
              label={`Turn ${kind.id} on`}
              isOn={kind.unlockedAt !== null}
              disabled={kind.unlockedBy !== null && kind.unlockedBy !== 'owner'}
              set={setEnabled.bind(null, kind.id)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
