import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { projectNamer } from '@/lib/history/sessions/names';
import { backlogProjects } from '@/lib/runs/backlog/backlog';
import { readRoleStatuses } from '@/lib/runs/roles/status';
import type { Finding } from './findings';

export function roleFindings(pantry: Pantry): Finding[] {
  const { statuses, problems } = readRoleStatuses(pantry, backlogProjects(pantry, [], []));
  const finding = (type: Finding['type'], about: string, title: string, detail: string): Finding => {
    return { id: `${type}:role:${about}`, type, title, detail, href: '/runs#roles' };
  };
  const troubles = statuses.flatMap(({ name, project, trouble }) => {
    if (!trouble) return [];
    const state = trouble.type === 'silent' ? 'is silent' : 'cannot read';
    const title = `The role ${name} ${state} in ${projectNamer(pantry)(project)}`;
    return finding(trouble.type, `${name}:${project}`, title, trouble.detail);
  });
  // The newest names the finding, so that each further one is news.
  const waiting = statuses.flatMap((one) => one.waiting).sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const asks = `Waiting for you: ${counted(waiting.length, 'suggestion')} from roles`;
  return [
    ...waiting.slice(0, 1).map(({ id, role, text }) => finding('waiting', id, asks, `${role}: ${text}`)),
    ...problems.slice(0, 1).map(({ path, reason }) => finding('unreadable', path, 'A role could not be read', reason)),
    ...troubles,
  ];
}
