import path from 'node:path';
import { shellWord } from '@/lib/base/shell/quote';
import { installedEntry } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { BEAT_LOG } from '@/lib/core/record/runs';

/** What has a scheduler call `beat` every ten minutes. It starts with almost no environment, so the line carries its own. */
export function scheduleLines(
  { env, home, packageRoot }: Pantry,
  args: readonly string[],
  platform = process.platform,
) {
  const program = [process.execPath, installedEntry(packageRoot), 'beat', '--yes', ...args].map(shellWord).join(' ');
  if (platform === 'win32') return { scheduler: 'Task Scheduler, every ten minutes', line: program };
  const variables = `PATH=${shellWord(env.PATH ?? '')} PANTRY_SIGNALS_HOME=${shellWord(home)}`;
  const command = `${variables} ${program} >${shellWord(path.join(home, BEAT_LOG))} 2>&1`;
  if (platform !== 'darwin') return { scheduler: 'crontab -e', line: `*/10 * * * * ${command.replaceAll('%', '\\%')}` };
  // A cron job on macOS cannot reach the keychain, where a login may be.
  const script = `<string>${command.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</string>`;
  const keys = `<key>Label</key><string>pantry-signals.beat</string><key>StartInterval</key><integer>600</integer><key>ProgramArguments</key><array><string>/bin/sh</string><string>-c</string>${script}</array>`;
  return {
    scheduler: '~/Library/LaunchAgents/pantry-signals.beat.plist, for "launchctl load"',
    line: `<plist version="1.0"><dict>${keys}</dict></plist>`,
  };
}
