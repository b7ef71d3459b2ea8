/**
 * Returns whether the text reached the clipboard. Call it during the click: browsers refuse later, which is why text
 * that is still on its way is passed as a promise.
 */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  try {
    if (typeof text === 'string') await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((arrived) => new Blob([arrived], { type: 'text/plain' }));
      await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])]);
    }
    return true;
  } catch {
    return false; // No clipboard, or no permission: the caller shows the text instead.
  }
}
