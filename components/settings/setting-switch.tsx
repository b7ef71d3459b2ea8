'use client';

import { useOptimistic } from 'react';
import type { Result } from '@/lib/views/result';
import { Switch } from '../ui/switch';
import { useAction } from '../ui/use-action';

interface SettingSwitchProps {
  label: string;
  isOn: boolean;
  disabled?: boolean;
  set(isOn: boolean): Promise<Result>;
}

/** Flips at once, and back again if the setting could not be saved. */
export function SettingSwitch({ label, isOn, disabled, set }: SettingSwitchProps) {
  const [shown, show] = useOptimistic(isOn);
  const { run } = useAction();
  const flip = (wanted: boolean) =>
    run(() => {
      show(wanted);
      return set(wanted);
    });
  return <Switch aria-label={label} checked={shown} disabled={disabled} onCheckedChange={flip} />;
}
