import { pathToFileURL } from 'node:url';
import { writeFile } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

export async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  // With no browser to be found, the printed address is enough.
  const browser = await open(address).catch(() => null);
  browser?.on('error', () => {});
}

/** Every account can read a program's arguments, so the browser is given a private file that leads on to the link. */
export function openLoggedIn(pantry: Pantry, link: string): Promise<void> {
  const file = homePath(pantry, 'open.html');
  const refresh = `<meta http-equiv="refresh" content="0; url=${link}">`;
  writeFile(
    file,
    `<!doctype html>\n${refresh}\n<title>Pantry Signals</title>\n<a href="${link}">Open Pantry Signals</a>\n`,
  );
  // Under WSL the browser is a Windows program, which reaches these files as a network share.
  const distribution = pantry.env.WSL_DISTRO_NAME;
  return openBrowser(
    pathToFileURL(file).href.replace('file://', distribution ? `file://wsl.localhost/${distribution}` : '$&'),
  );
}
