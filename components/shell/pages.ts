import {
  BookOpen,
  BrushCleaning,
  ChartLine,
  History,
  Inbox,
  ListChecks,
  Play,
  ScrollText,
  Settings,
} from 'lucide-react';

export const REVIEW_PAGES = [
  { href: '/signals', label: 'Inbox', keys: 'g i', Icon: Inbox },
  { href: '/outcomes', label: 'Outcomes', keys: 'g o', Icon: History },
  { href: '/scores', label: 'Scores', keys: 'g s', Icon: ChartLine },
  { href: '/ledger', label: 'Ledger', keys: 'g l', Icon: ScrollText },
];

export const PROJECT_PAGES = [
  { href: '/tasks', label: 'Tasks', keys: 'g t', Icon: ListChecks },
  { href: '/runs', label: 'Runs', keys: 'g r', Icon: Play },
  { href: '/lessons', label: 'Lessons', keys: 'g e', Icon: BookOpen },
  { href: '/tidy', label: 'Tidy', keys: 'g y', Icon: BrushCleaning },
];

export const SETTINGS_PAGE = { href: '/settings', label: 'Settings', keys: 'g ,', Icon: Settings };

export const PAGES = [...REVIEW_PAGES, ...PROJECT_PAGES, SETTINGS_PAGE];
