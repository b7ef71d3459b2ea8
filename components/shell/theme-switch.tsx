'use client';

import { Monitor, Moon, Sun } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../ui/button';
import { THEME_COOKIE, THEMES, type Theme } from './theme';

const ICONS = { system: Monitor, light: Sun, dark: Moon };
const YEAR_IN_SECONDS = 365 * 86_400;

export function ThemeSwitch({ initial }: { initial: Theme }) {
  const [theme, setTheme] = useState(initial);
  const next = THEMES[THEMES.indexOf(theme) + 1] ?? THEMES[0];
  const Icon = ICONS[theme];
  const label = `Theme: ${theme}. Switch to ${next}`;

  function switchTheme() {
    setTheme(next);
    document.documentElement.dataset.theme = next;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is too new to rely on.
    document.cookie = `${THEME_COOKIE}=${next}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  }

  return (
    <Button variant="ghost" size="icon" aria-label={label} title={label} onClick={switchTheme}>
      <Icon />
    </Button>
  );
}
